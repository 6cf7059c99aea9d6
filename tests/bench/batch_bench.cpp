// Times cullis_batch_prepare against std::nth_element plus std::sort. Fails only if their results differ.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <random>
#include <vector>

#include "cullis/batch.h"

namespace
{

enum class Spread { random, equal, sorted, few_values };

struct Case {
    const char *name;
    uint32_t count, capacity;
    Spread spread;
};

using Candidates = std::vector<cullis_candidate>;

void fill(Candidates &all, const Case &what, std::mt19937 &random)
{
    std::uniform_real_distribution<float> anywhere(0, 1000);
    for (size_t i = 0; i < all.size(); i++) {
        float distance = what.spread == Spread::random       ? anywhere(random)
                         : what.spread == Spread::few_values ? float(random() % 50)
                         : what.spread == Spread::sorted     ? float(i)
                                                             : 7;
        all[i] = {uint32_t(i), distance};
    }
    if (what.spread != Spread::sorted)
        std::shuffle(all.begin(), all.end(), random);
}

// Works in place, so the baseline is not charged for a copy.
void standard_prepare(cullis_candidate *list, uint32_t count, uint32_t keep, uint32_t *ids)
{
    auto nearer = [](const cullis_candidate &a, const cullis_candidate &b) {
        return a.distance != b.distance ? a.distance < b.distance : a.id < b.id;
    };
    std::nth_element(list, list + keep, list + count, nearer);
    std::sort(list, list + keep, nearer);
    std::transform(list, list + keep, ids, [](const cullis_candidate &candidate) { return candidate.id; });
}

bool cullis_prepare(cullis_batch *batch, const cullis_candidate *list, const Case &what, uint32_t *ids)
{
    cullis_batch_ticket ticket;
    if (cullis_batch_prepare(batch, {list, what.count, 0}, what.capacity, &ticket) != CULLIS_OK)
        return false;
    std::copy_n(ticket.ids, ticket.count, ids);
    cullis_batch_complete_upload(batch, ticket.generation, true);
    cullis_batch_retire_before(batch, ticket.generation);
    return true;
}

bool run(cullis_batch *batch, const Case &what)
{
    // Short lists are timed many at once, to outlast the clock's tick.
    const uint32_t lists = std::max(1u, 20000 / what.count), repeats = what.count > 100000 ? 15 : 101;
    std::mt19937 random(what.count);
    Candidates input(size_t(lists) * what.count), copy;
    std::vector<uint32_t> ids[2];
    double least[2] = {1e30, 1e30};
    for (uint32_t repeat = 0; repeat < repeats; repeat++) {
        fill(input, what, random);
        for (uint32_t turn = 0; turn < 2; turn++) {
            const uint32_t ours = (repeat + turn) % 2;
            copy = input;
            ids[ours].assign(size_t(lists) * what.capacity, 0);
            auto start = std::chrono::steady_clock::now();
            for (size_t list = 0; list < lists; list++) {
                uint32_t *out = &ids[ours][list * what.capacity];
                if (!ours)
                    standard_prepare(&copy[list * what.count], what.count, what.capacity, out);
                else if (!cullis_prepare(batch, &copy[list * what.count], what, out))
                    return false;
            }
            std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
            least[ours] = std::min(least[ours], taken.count() / lists);
        }
        if (ids[0] != ids[1])
            return false;
    }
    std::printf("%-14s %8u of %-8u %11.2f %11.2f %7.1f\n", what.name, what.capacity, what.count, least[0], least[1],
                least[0] / least[1]);
    return true;
}

} // namespace

int main()
{
    const Case cases[] = {
        {"random", 1000000, 65536, Spread::random}, {"random", 20000, 4096, Spread::random},
        {"random", 20000, 20000, Spread::random},   {"random", 1000, 1000, Spread::random},
        {"random", 64, 64, Spread::random},         {"random", 8, 8, Spread::random},
        {"all equal", 20000, 4096, Spread::equal},  {"50 distances", 20000, 4096, Spread::few_values},
        {"sorted", 20000, 4096, Spread::sorted},    {"sorted", 20000, 20000, Spread::sorted},
    };
    cullis_batch *batch;
    if (cullis_batch_create(nullptr, &batch) != CULLIS_OK)
        return 1;
    std::printf("%-14s %20s %11s %11s %7s\n", "distances", "kept", "std:: (us)", "cullis (us)", "ratio");
    bool agree = std::all_of(std::begin(cases), std::end(cases), [&](const Case &what) { return run(batch, what); });
    cullis_batch_destroy(batch);
    if (!agree)
        std::fputs("cullis_batch_prepare failed, or disagrees with the standard library\n", stderr);
    return agree ? 0 : 1;
}
