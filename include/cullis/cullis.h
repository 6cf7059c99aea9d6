/* Cullis tells a renderer what to draw. This header gathers all that needs no graphics API. */
#ifndef CULLIS_CULLIS_H
#define CULLIS_CULLIS_H

#include "backend.h"
#include "base.h"
#include "batch.h"
#include "blocks.h"
#include "camera.h"
#include "cells.h"
#include "debug.h"
#include "depth.h"
#include "explain.h"
#include "frame.h"
#include "gate.h"
#include "pyramid.h"
#include "queries.h"
#include "scene.h"
#include "tracker.h"
#include "view.h"

#endif
