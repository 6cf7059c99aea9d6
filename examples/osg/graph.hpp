/* A level as an OSG scene graph. It knows nothing of Cullis. */
#ifndef EXAMPLES_OSG_GRAPH_HPP
#define EXAMPLES_OSG_GRAPH_HPP

#include <osg/OcclusionQueryNode>

#include <cullis/cullis.h>
extern "C" {
#include "level/load.h"
}

struct DrawCounter : osg::Drawable::DrawCallback {
    mutable uint64_t count = 0;
    void drawImplementation(osg::RenderInfo &info, const osg::Drawable *drawable) const override
    {
        count++;
        drawable->drawImplementation(info);
    }
};

/* A tree of nearby objects, each a transform over a shared geometry. */
struct Graph {
    osg::ref_ptr<osg::Group> root;
    osg::ref_ptr<DrawCounter> drawables;
    std::vector<osg::OcclusionQueryNode *> queries;
};

/* Each node, inner or leaf, that has at least `query_triangles` below it gets an OcclusionQueryNode. 0 for none. */
Graph build_graph(const level &world, uint32_t query_triangles);

#endif
