/* Compiled once per instruction set. */
#include "method/kernels.h"

#include "method/frustum.inl"

const method_kernels KERNEL(method_kernels) = {cull_frustum};
