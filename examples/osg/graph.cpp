#include "graph.hpp"

#include <algorithm>
#include <osg/FrontFace>
#include <osg/MatrixTransform>
#include <osg/Program>
#include <osgUtil/RenderBin>

namespace
{
constexpr ptrdiff_t LEAF_OBJECTS = 4;

const char VERTEX_SHADER[] = R"(#version 120
varying vec3 seen;
void main()
{
    seen = vec3(gl_ModelViewMatrix * gl_Vertex);
    gl_FrontColor = gl_Color;
    gl_Position = ftransform();
})";

const char FRAGMENT_SHADER[] = R"(#version 120
varying vec3 seen;
void main()
{
    float light = abs(dot(normalize(cross(dFdx(seen), dFdy(seen))), vec3(0.36, 0.8, 0.48)));
    gl_FragColor = vec4(gl_Color.rgb * (0.4 + 0.6 * light), 0.5);
})";

/* OSG's own sort leaves equal depths in an order that depends on what else is drawn. */
struct SteadyFarToNear : osgUtil::RenderBin::SortCallback {
    void sortImplementation(osgUtil::RenderBin *bin) override
    {
        bin->sortTraversalOrder();
        std::stable_sort(bin->getRenderLeafList().begin(), bin->getRenderLeafList().end(),
                         [](const auto *a, const auto *b) { return a->_depth > b->_depth; });
    }
};

osg::StateSet *make_state(level_alpha alpha, level_winding winding)
{
    auto *state = new osg::StateSet;
    state->setMode(GL_CULL_FACE, winding != LEVEL_TWO_SIDED);
    if (winding == LEVEL_CLOCKWISE)
        state->setAttribute(new osg::FrontFace(osg::FrontFace::CLOCKWISE));
    if (alpha == LEVEL_CUT_OUT)
        state->setMode(GL_ALPHA_TEST, osg::StateAttribute::ON);
    if (alpha == LEVEL_BLENDED) {
        state->setMode(GL_BLEND, osg::StateAttribute::ON);
        state->setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
    }
    return state;
}

osg::Geometry *make_geometry(const level &world, uint32_t index)
{
    const level_mesh &mesh = world.meshes[index];
    auto *positions = new osg::Vec3Array(mesh.vertex_count);
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        std::copy_n(world.vertices[mesh.first_vertex + i].position, 3, (*positions)[i].ptr());
    const uint32_t hash = (index + 1) * 2654435761u | 0x60606000u;
    const osg::Vec4 colour = osg::Vec4(float(hash >> 24), float(hash >> 16 & 255), float(hash >> 8 & 255), 255) / 255;

    auto *geometry = new osg::Geometry;
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    geometry->setVertexArray(positions);
    geometry->setColorArray(new osg::Vec4Array(1, &colour), osg::Array::BIND_OVERALL);
    geometry->addPrimitiveSet(
        new osg::DrawElementsUInt(GL_TRIANGLES, mesh.index_count, world.indices + mesh.first_index));
    return geometry;
}

struct Branch {
    osg::ref_ptr<osg::Node> node;
    uint64_t triangles;
};
using Branches = std::vector<Branch>::iterator;

struct Builder {
    uint32_t query_triangles;
    Graph graph;

    /* Asks in every frame, and draws for a single pixel. OSG's defaults, 5 and 500, lose much more of the picture. */
    Branch queried(const Branch &branch)
    {
        if (!query_triangles || branch.triangles < query_triangles)
            return branch;
        auto *query = new osg::OcclusionQueryNode;
        query->setQueryFrameCount(1);
        query->setVisibilityThreshold(0);
        if (!graph.queries.empty())
            query->setQueryStateSet(graph.queries[0]->getQueryStateSet());
        query->addChild(branch.node);
        graph.queries.push_back(query);
        return {query, branch.triangles};
    }

    /* Halves the objects along their longest axis. Large ones stay up here, so that the spheres below are tight. */
    Branch gather(Branches first, Branches last)
    {
        osg::BoundingBox centres;
        for (auto object = first; object != last; ++object)
            centres.expandBy(object->node->getBound().center());
        const auto small =
            last - first <= LEAF_OBJECTS ? last : std::stable_partition(first, last, [&](const Branch &object) {
                return object.node->getBound().radius() > centres.radius() / 2;
            });
        std::vector<Branch> children(first, small);
        if (small != last) {
            const osg::Vec3 size = centres._max - centres._min;
            const int axis = int(std::max_element(size.ptr(), size.ptr() + 3) - size.ptr());
            const float half_way = centres.center()[axis];
            auto middle = std::stable_partition(
                small, last, [&](const Branch &object) { return object.node->getBound().center()[axis] < half_way; });
            if (middle == small || middle == last)
                middle = small + (last - small) / 2;
            if (middle != small)
                children.push_back(gather(small, middle));
            children.push_back(gather(middle, last));
        }
        Branch group = {new osg::Group, 0};
        for (const Branch &child : children) {
            group.node->asGroup()->addChild(queried(child).node);
            group.triangles += child.triangles;
        }
        return group;
    }
};
} // namespace

Graph build_graph(const level &world, uint32_t query_triangles)
{
    Builder builder = {query_triangles, {.drawables = new DrawCounter}};
    std::vector<osg::ref_ptr<osg::Geometry>> geometries;
    for (uint32_t i = 0; i < world.mesh_count; i++) {
        geometries.emplace_back(make_geometry(world, i));
        geometries.back()->setDrawCallback(builder.graph.drawables);
    }
    osg::ref_ptr<osg::StateSet> states[LEVEL_ALPHA_COUNT][LEVEL_WINDING_COUNT];
    std::vector<Branch> objects;
    for (uint32_t i = 0; i < world.object_count; i++) {
        const level_object &object = world.objects[i];
        const level_mesh &mesh = world.meshes[object.mesh];
        const level_winding winding = level_object_winding(&world, i);
        osg::ref_ptr<osg::StateSet> &state = states[mesh.alpha][winding];
        if (!state)
            state = make_state(mesh.alpha, winding);
        auto *transform = new osg::MatrixTransform(osg::Matrix(object.transform));
        transform->setStateSet(state);
        transform->addChild(geometries[object.mesh]);
        objects.push_back({transform, mesh.index_count / 3});
    }
    builder.graph.root = builder.gather(objects.begin(), objects.end()).node->asGroup();

    auto *program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, VERTEX_SHADER));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, FRAGMENT_SHADER));
    osg::StateSet &state = *builder.graph.root->getOrCreateStateSet();
    state.setAttribute(program);
    /* OSG's usual order depends on what is culled, and would change which of two coincident surfaces shows. */
    state.setRenderBinDetails(0, "TraversalOrderBin");
    osgUtil::RenderBin::getRenderBinPrototype("DepthSortedBin")->setSortCallback(new SteadyFarToNear);
    return builder.graph;
}
