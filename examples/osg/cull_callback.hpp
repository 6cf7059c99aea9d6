/* All the glue between Cullis and OpenSceneGraph: root->addCullCallback(new CullisCallback(*camera, *root)). */
#pragma once

#include <cullis/cullis.h>
#include <osg/FrontFace>
#include <osg/Geode>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osg/TriangleIndexFunctor>
#include <osgUtil/CullVisitor>

inline void check_cullis(cullis_result result)
{
    if (result != CULLIS_OK)
        throw std::runtime_error(cullis_result_text(result));
}

/* Makes one camera skip what is hidden below a root. docs/osg.md says which nodes must be marked DYNAMIC. */
struct CullisCallback : osg::NodeCallback {
    using Kind = osg::StateAttribute;
    static constexpr unsigned ALWAYS = ~0u;

    /* On each node: it lets the camera pass only in the frames that keep something below. */
    struct Door : osg::DrawableCullCallback {
        const osg::Camera *camera = nullptr;
        unsigned open_until = 0;
        bool cull(osg::NodeVisitor *visitor, osg::Drawable *, osg::RenderInfo *) const override
        {
            return open_until < visitor->getTraversalNumber() && visitor->asCullVisitor()->getCurrentCamera() == camera;
        }
        bool run(osg::Object *node, osg::Object *visitor) override
        {
            return cull(visitor->asNodeVisitor(), nullptr, nullptr) || traverse(node, visitor);
        }
    };
    using Way = std::vector<Door *>;
    struct Indices : std::vector<uint32_t> {
        void operator()(uint32_t a, uint32_t b, uint32_t c)
        {
            insert(end(), {a, b, c});
        }
    };

    const osg::Camera *owner;
    cullis_scene *scene = nullptr;
    cullis_view *view = nullptr;
    std::map<osg::Node *, osg::ref_ptr<Door>> doors;
    std::map<std::pair<osg::Geometry *, bool>, cullis_mesh_id> meshes; /* by geometry and `two_sided` */
    std::vector<Way> ways;                                             /* by the index of the object */

    /* Whether it always draws the same triangles in the same place, with the usual depth test and faces. */
    static bool is_fixed(const osg::Node &node, const osg::StateSet &state)
    {
        for (auto odd : {Kind::DEPTH, Kind::STENCIL, Kind::CULLFACE, Kind::POLYGONMODE, Kind::POLYGONOFFSET})
            if (state.getAttribute(odd) || !(state.getMode(GL_DEPTH_TEST) & (Kind::ON | Kind::INHERIT)))
                return false;
        if (node.getDataVariance() == DYNAMIC || ~node.getNodeMask() || node.getUpdateCallback() ||
            node.getCullCallback())
            return false;
        if (const std::type_info &type = typeid(node); type != typeid(osg::Geometry))
            return type == typeid(osg::Group) || type == typeid(osg::MatrixTransform) || type == typeid(osg::Geode);
        for (const auto &set : node.asGeometry()->getPrimitiveSetList())
            if (set->getMode() < GL_TRIANGLES || set->getMode() > GL_POLYGON || set->getNumInstances())
                return false;
        return dynamic_cast<const osg::Vec3Array *>(node.asGeometry()->getVertexArray());
    }

    void add_object(osg::Geometry &geometry, const osg::Matrixf &world, const osg::StateSet &state, const Way &way)
    {
        const bool two_sided = !(state.getMode(GL_CULL_FACE) & Kind::ON);
        cullis_mesh_id &mesh = meshes[{&geometry, two_sided}];
        if (!mesh.generation) {
            osg::TriangleIndexFunctor<Indices> indices;
            geometry.accept(indices);
            if (indices.empty())
                return;
            const osg::Array &points = *geometry.getVertexArray();
            cullis_mesh_desc desc = {.opaque = true, .two_sided = two_sided};
            desc.triangles = {.positions = points.getDataPointer(), .vertex_count = points.getNumElements()};
            desc.triangles.indices = indices.data(), desc.triangles.triangle_count = uint32_t(indices.size() / 3);
            check_cullis(cullis_scene_add_mesh(scene, &desc, &mesh));
        }
        /* Cullis takes a mirrored object to show the same side of its surface. In OSG that takes a FrontFace. */
        auto row = [&](int i) { return osg::Vec3d(world(i, 0), world(i, 1), world(i, 2)); };
        auto *front = static_cast<const osg::FrontFace *>(state.getAttribute(Kind::FRONTFACE));
        const bool inside_out = ((row(0) ^ row(1)) * row(2) < 0) != (front && front->getMode() == GL_CW);
        cullis_object_desc desc = {.mesh = mesh, .transform = world.ptr()};
        if ((inside_out && !two_sided) || (state.getMode(GL_BLEND) | state.getMode(GL_ALPHA_TEST)) & Kind::ON)
            desc.flags = CULLIS_OBJECT_SEE_THROUGH;
        check_cullis(cullis_scene_add_object(scene, &desc, nullptr));
        ways.push_back(way);
    }

    void add(osg::Node &node, osg::Matrix world, const osg::StateSet &above, Way way, bool fixed)
    {
        const osg::ref_ptr<osg::StateSet> state = new osg::StateSet(above);
        if (node.getStateSet())
            state->merge(*node.getStateSet());
        if (node.asTransform() && !way.empty()) /* the root's own is in the view matrix */
            node.asTransform()->computeLocalToWorldMatrix(world, nullptr);
        way.push_back(doors[&node] ? doors[&node] : doors[&node] = new Door);
        fixed = fixed && is_fixed(node, *state);
        if (!fixed)
            for (Door *door : way)
                door->open_until = ALWAYS;
        else if (node.asGeometry())
            add_object(*node.asGeometry(), world, *state, way);
        for (unsigned i = 0; node.asGroup() && i < node.asGroup()->getNumChildren(); i++)
            add(*node.asGroup()->getChild(i), world, *state, way, fixed);
    }

    void operator()(osg::Node *root, osg::NodeVisitor *visitor) override
    {
        if (osgUtil::CullVisitor &cull = *visitor->asCullVisitor(); cull.getCurrentCamera() == owner) {
            const osg::Viewport &area = *cull.getViewport();
            cullis_camera camera = {.width = uint32_t(area.width()), .height = uint32_t(area.height())};
            camera.depth_range = CULLIS_DEPTH_MINUS_ONE_TO_ONE;
            cullis_camera_from_doubles(&camera, cull.getModelViewMatrix()->ptr(), cull.getProjectionMatrix()->ptr());
            cullis_frame *frame;
            check_cullis(cullis_view_cull(view, &camera, &frame));
            for (auto [ids, count] = cullis_frame_objects(frame); count--;)
                for (Door *door : ways[ids[count]])
                    door->open_until = std::max(door->open_until, visitor->getTraversalNumber());
            cullis_frame_release(frame);
        }
        traverse(root, visitor);
    }

    ~CullisCallback() override
    {
        cullis_view_destroy(view);
        cullis_scene_destroy(scene);
    }

    CullisCallback(osg::Camera &camera, osg::Group &root) : owner(&camera)
    {
        camera.setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR); /* OSG would move them after the cull */
        check_cullis(cullis_scene_create(nullptr, &scene));
        const cullis_view_desc thorough = {.settings = {.effort = 64}}; /* OSG takes long over each drawable */
        check_cullis(cullis_view_create(scene, &thorough, &view));
        add(root, osg::Matrix(), *camera.getOrCreateStateSet(), {}, true);
        check_cullis(cullis_scene_commit(scene));
        for (const auto &[node, door] : doors) {
            door->camera = &camera;
            if (node != &root && door->open_until != ALWAYS)
                node->setCullCallback(door);
        }
    }
};
