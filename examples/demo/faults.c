#include "demo/faults.h"

#include "gl/late_results.h"

static struct {
    const cullis_backend_calls *sound;
    cullis_backend_calls calls;
    bool fail_uploads;
} faults;

static cullis_result upload(void *self, void *commands, cullis_handle buffer, const void *data, size_t size)
{
    return faults.fail_uploads ? CULLIS_ERROR_BACKEND : faults.sound->upload(self, commands, buffer, data, size);
}

cullis_backend faults_wrap(const cullis_backend *sound)
{
    cullis_backend faulty = *sound;
    faults.sound = sound->calls;
    faults.calls = *sound->calls;
    faults.calls.upload = upload;
    faulty.calls = &faults.calls;
    faults_set(&faulty, 0, false);
    return faulty;
}

void faults_set(cullis_backend *faulty, uint32_t delay_frames, bool fail_uploads)
{
    delay_results(faulty, delay_frames);
    faults.fail_uploads = fail_uploads;
}
