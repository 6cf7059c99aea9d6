/* Plays one camera path through OSG's frustum culling, its occlusion queries and Cullis, and compares them. */
#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <ctime>
#include <list>
#include <osg/ArgumentParser>
#include <osgDB/WriteFile>
#include <osgViewer/Viewer>

#include "cull_callback.hpp"
#include "graph.hpp"
extern "C" {
#include "common/arguments.h"
#include "level/level_options.h"
}

namespace
{
const char USAGE[] =
    "Usage: cullis-osg MODEL [--cameras FILE] [--size 1920x1080] [--png FILE] [--query-triangles N]...\n"
    "  --png              gets the last frame that was drawn with Cullis\n"
    "  --query-triangles  adds a contender that queries each node with so many triangles (4000)\n";

/* Comes after all that is drawn. So the frame's time includes the GPU's, and OSG finds every query answered. */
struct Finish : osg::Drawable {
    Finish()
    {
        setCullingActive(false);
        setUseDisplayList(false);
        getOrCreateStateSet()->setRenderBinDetails(1, "RenderBin");
    }
    void drawImplementation(osg::RenderInfo &) const override
    {
        glFinish();
    }
};

double process_ms()
{
    return 1000.0 * double(std::clock()) / CLOCKS_PER_SEC;
}

struct Contender {
    std::string name;
    Graph graph;
    osgViewer::Viewer viewer;
    osg::ref_ptr<osg::Image> colour = new osg::Image, depth = new osg::Image;
    double cpu_ms = 0, wall_ms = 0;
    uint64_t wrong_pixels = 0, worst_frame = 0;

    Contender(std::string title, Graph level_graph, int width, int height)
        : name(std::move(title)), graph(std::move(level_graph))
    {
        const osg::ref_ptr<osg::GraphicsContext::Traits> traits = new osg::GraphicsContext::Traits;
        traits->readDISPLAY();
        traits->setUndefinedScreenDetailsToDefaultScreen();
        traits->width = width;
        traits->height = height;
        traits->pbuffer = true;
        osg::Camera &camera = *viewer.getCamera();
        camera.setGraphicsContext(osg::GraphicsContext::createGraphicsContext(traits));
        if (!camera.getGraphicsContext())
            throw std::runtime_error("OSG got no GL context. With no display, use xvfb-run");
        camera.setViewport(0, 0, width, height);
        camera.setClearColor({0.6f, 0.75f, 0.9f, 1});
        camera.setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
        /* The default would drop small objects that are visible, and keep those beyond the far plane. */
        camera.setCullingMode(osg::Camera::VIEW_FRUSTUM_CULLING);
        auto *scene = new osg::Group;
        scene->addChild(graph.root);
        scene->addChild(new Finish);
        viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
        viewer.setSceneData(scene);
        viewer.realize();
    }

    void aim(const camera_shot &shot)
    {
        osg::Camera &camera = *viewer.getCamera();
        const osg::Vec3d eye(shot.eye[0], shot.eye[1], shot.eye[2]);
        camera.setViewMatrixAsLookAt(eye, eye + osg::Vec3d(shot.forward[0], shot.forward[1], shot.forward[2]),
                                     {shot.up[0], shot.up[1], shot.up[2]});
        camera.setProjectionMatrixAsPerspective(shot.fov_y_degrees, camera.getViewport()->aspectRatio(),
                                                shot.near_plane, shot.far_plane);
        for (size_t i = 0; shot.cut && i < graph.queries.size(); i++)
            graph.queries[i]->resetQueries();
    }

    void draw(const camera_shot &shot)
    {
        aim(shot);
        const double cpu_start = process_ms();
        const osg::ElapsedTime wall;
        viewer.frame();
        cpu_ms += process_ms() - cpu_start;
        wall_ms += wall.elapsedTime_m();

        osg::GraphicsContext &context = *viewer.getCamera()->getGraphicsContext();
        const int width = context.getTraits()->width, height = context.getTraits()->height;
        context.makeCurrent();
        colour->readPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE);
        depth->readPixels(0, 0, width, height, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT);
        context.releaseContext();
    }

    void compare(const Contender &truth)
    {
        auto words = [](const osg::Image *image) { return static_cast<const uint32_t *>(image->getDataPointer()); };
        const uint32_t *colours = words(colour), *true_colours = words(truth.colour);
        const uint32_t *depths = words(depth), *true_depths = words(truth.depth);
        uint64_t wrong = 0;
        for (int i = 0, count = colour->s() * colour->t(); i < count; i++)
            wrong += colours[i] != true_colours[i] || depths[i] != true_depths[i];
        wrong_pixels += wrong;
        worst_frame = std::max(worst_frame, wrong);
    }
};

/* They take turns frame by frame, so that a busy machine slows them alike. The first gives the true picture. */
void play(std::list<Contender> &contenders, const camera_path &path)
{
    for (Contender &contender : contenders) {
        contender.draw(path.shots[0]); /* uploads the meshes and compiles the shaders */
        contender.cpu_ms = contender.wall_ms = 0;
        contender.graph.drawables->count = 0;
    }
    for (uint32_t i = 0; i < path.count; i++)
        for (Contender &contender : contenders) {
            contender.draw(path.shots[i]);
            contender.compare(contenders.front());
        }
    printf("%-16s %10s %13s %12s %8s %8s\n", "", "drawables", "wrong pixels", "worst frame", "CPU ms", "wall ms");
    for (const Contender &each : contenders)
        printf("%-16s %10.0f %13" PRIu64 " %12" PRIu64 " %8.1f %8.1f\n", each.name.c_str(),
               double(each.graph.drawables->count) / path.count, each.wrong_pixels, each.worst_frame,
               each.cpu_ms / path.count, each.wall_ms / path.count);
}

int run(osg::ArgumentParser &arguments, level &world, camera_path &path)
{
    std::string cameras, size = "1920x1080", png;
    std::vector<uint32_t> query_triangles;
    arguments.read("--cameras", cameras);
    arguments.read("--size", size);
    arguments.read("--png", png);
    for (unsigned count; arguments.read("--query-triangles", count);)
        query_triangles.push_back(count);
    if (query_triangles.empty())
        query_triangles.push_back(4000);
    if (arguments.argc() != 2 || arguments.isOption(1)) {
        fputs(USAGE, stderr);
        return EXIT_UNUSABLE;
    }
    level_options options = level_options_default();
    options.name = arguments[1];
    uint32_t width, height;
    problem why;
    if (!parse_size(size.c_str(), &width, &height, &why) ||
        !level_load(&options, cameras.empty() ? nullptr : cameras.c_str(), &world, &path, &why))
        throw std::runtime_error(why.text);
    if (world.blocks)
        throw std::runtime_error("a block world is not a model");

    std::list<Contender> contenders;
    contenders.emplace_back("frustum", build_graph(world, 0), width, height);
    for (const uint32_t count : query_triangles)
        contenders.emplace_back("queries " + std::to_string(count), build_graph(world, count), width, height);
    Contender &ours = contenders.emplace_back("Cullis", build_graph(world, 0), width, height);
    ours.graph.root->addCullCallback(new CullisCallback(*ours.viewer.getCamera(), *ours.graph.root));

    play(contenders, path);
    for (unsigned i = 3; i < ours.colour->getTotalSizeInBytes(); i += 4)
        ours.colour->data()[i] = 255;
    if (!png.empty() && !osgDB::writeImageFile(*ours.colour, png))
        throw std::runtime_error("cannot write " + png);
    return EXIT_SUCCESS;
}
} // namespace

int main(int argc, char **argv)
{
    osg::ArgumentParser arguments(&argc, argv);
    level world = {};
    camera_path path = {};
    int status = EXIT_UNUSABLE;
    try {
        status = run(arguments, world, path);
    } catch (const std::exception &error) {
        fprintf(stderr, "cullis-osg: %s\n", error.what());
    }
    path_free(&path);
    level_free(&world);
    return status;
}
