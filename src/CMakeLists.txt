# A shared object can hold the library, and then neither exports it nor calls it through a table.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
include_directories(${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
if(NOT MSVC)
  # Fused multiply-adds would make instruction sets disagree.
  add_compile_options(-Wpedantic -ffp-contract=off -fno-math-errno)
endif()

if(EMSCRIPTEN OR CMAKE_SYSTEM_PROCESSOR MATCHES "^wasm") # Emscripten calls its processor x86
  set(processor wasm)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64|i.86|x86)$")
  set(processor x86)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  set(processor arm64)
else()
  set(processor other)
endif()
if(processor STREQUAL x86 AND CMAKE_SIZEOF_VOID_P EQUAL 4 AND NOT MSVC)
  add_compile_options(-msse2 -mfpmath=sse) # the x87 rounds differently
endif()

if(processor STREQUAL wasm) # every engine that has SIMD128 has the rest, which make the code smaller
  add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)
endif()

include(embed_shaders.cmake)

add_library(cullis STATIC
  base/box_tree.c
  base/camera.c
  base/clock.c
  base/float_mode.c
  base/grid_table.c
  base/host.c
  base/isa.c
  base/lens.c
  base/node_pool.c
  base/polygon.c
  core/batch.c
  core/gate.c
  core/nearest.c
  core/ring.c
  method/backend_check.c
  method/chunks.c
  method/finder.c
  method/hzb.c
  method/hzb_blended.c
  method/hzb_layout.c
  method/hzb_plan.c
  method/hzb_report.c
  method/hzb_watch.c
  method/portals.c
  method/project.c
  method/propagate.c
  method/proxy.c
  method/pyramid.c
  method/pyramid_copy.c
  method/pyramid_glsl.c
  method/queries.c
  method/query_frame.c
  method/query_hull.c
  method/query_lag.c
  method/query_outlook.c
  method/query_plan.c
  method/query_withhold.c
  method/occludees.c
  method/occluders.c
  method/rules.c
  method/shadow.c
  method/software.c
  method/storage.c
  raster/canvas.c
  raster/clip.c
  raster/depth.c
  raster/depth_ask.c
  raster/occluder.c
  raster/quads.c
  raster/triangles.c
  scene/block_grid.c
  scene/blocks.c
  scene/cell_map.c
  scene/cells.c
  scene/clusters.c
  scene/commit.c
  scene/mesh.c
  scene/object.c
  scene/pages.c
  scene/pillars.c
  scene/placing.c
  scene/region.c
  scene/scene.c
  scene/section.c
  scene/tree.c
  view/batches.c
  view/choice.c
  view/cull.c
  view/debug_images.c
  view/debug_lines.c
  view/debug_rerun.c
  view/draw.c
  view/explain.c
  view/explain_all.c
  view/explain_one.c
  view/explain_text.c
  view/gpu_lists.c
  view/gpu_timer.c
  view/lists.c
  view/look_ahead.c
  view/prepare.c
  view/snapshot.c
  view/statistics.c
  view/tracker.c
  view/uploads.c
  view/view.c
)
add_library(cullis::cullis ALIAS cullis)
target_include_directories(cullis PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
cullis_embed_shaders(cullis ../include/cullis/pyramid.glsl)
if(UNIX)
  target_link_libraries(cullis PUBLIC m)
endif()

# Compiles the kernels for one instruction set. Only these objects get its flags, so the library runs anywhere.
function(cullis_add_kernels isa gnu_flags msvc_flags)
  string(TOLOWER cullis_kernels_${isa} target)
  add_library(${target} OBJECT method/kernels.c raster/kernels.c)
  target_compile_definitions(${target} PRIVATE CULLIS_WIDE_${isa})
  if(MSVC)
    target_compile_options(${target} PRIVATE ${msvc_flags})
  else()
    target_compile_options(${target} PRIVATE ${gnu_flags})
  endif()
  target_sources(cullis PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

# A WebAssembly module loads only where all of its instructions run, so a fallback would be dead weight.
if(NOT processor STREQUAL wasm)
  cullis_add_kernels(SCALAR "" "")
endif()
if(processor STREQUAL x86)
  add_compile_definitions(CULLIS_HAS_X86)
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
  if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    # GCC spills AVX registers with aligned moves, to a stack that it cannot align on Windows (its bug 54412).
    list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
  endif()
  cullis_add_kernels(SSE4_1 -msse4.1 "")
  cullis_add_kernels(AVX2 "${avx2_flags}" /arch:AVX2)
  cullis_add_kernels(AVX512 "${avx2_flags};-mavx512f;-mavx512dq;-mavx512bw;-mavx512vl" /arch:AVX512)
elseif(processor STREQUAL arm64)
  add_compile_definitions(CULLIS_HAS_NEON)
  cullis_add_kernels(NEON "" "")
elseif(processor STREQUAL wasm)
  add_compile_definitions(CULLIS_HAS_SIMD128)
  cullis_add_kernels(SIMD128 "" "")
endif()

add_library(cullis_gl STATIC
  backend/gl/backend.c
  backend/gl/base_vertex.c
  backend/gl/buffers.c
  backend/gl/calls.c
  backend/gl/compute.c
  backend/gl/draw.c
  backend/gl/lost.c
  backend/gl/proxies.c
  backend/gl/queries.c
  backend/gl/shaders.c
  backend/gl/state.c
)
add_library(cullis::gl ALIAS cullis_gl)
target_link_libraries(cullis_gl PUBLIC cullis)
file(GLOB compute_shaders CONFIGURE_DEPENDS method/shaders/*.comp)
cullis_embed_shaders(cullis_gl ${compute_shaders} method/shaders/proxy.vert)

add_subdirectory(backend/vulkan)

if(CULLIS_INSTALL)
  add_subdirectory(package)
elseif(NOT PROJECT_IS_TOP_LEVEL) # a backend is built only if the host links it
  set_target_properties(cullis_gl PROPERTIES EXCLUDE_FROM_ALL ON)
  if(TARGET cullis_vulkan)
    set_target_properties(cullis_vulkan PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endif()
