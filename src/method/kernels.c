/* Compiled once per instruction set. */
#include "method/kernels.h"

#include "method/frustum.inl"
#include "method/occludees.inl"
#include "method/occluders.inl"

const method_kernels KERNEL(method_kernels) = {cull_frustum, draw_occluders, test_objects};
