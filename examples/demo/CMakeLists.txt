find_package(glfw3 3.3 CONFIG QUIET)
find_file(CULLIS_DEMO_FONT NAMES DejaVuSans.ttf LiberationSans-Regular.ttf Arial.ttf arial.ttf
  PATHS /usr/share/fonts /usr/local/share/fonts /System/Library/Fonts/Supplemental $ENV{WINDIR}/Fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype truetype/liberation
  DOC "A TrueType font for the demo's panels")
if(NOT (TARGET cullis_render AND TARGET cullis_model AND TARGET cullis_stb AND glfw3_FOUND AND CULLIS_DEMO_FONT))
  cullis_leave_out("the demo" "GLFW, stb, assimp, zlib, glad, EGL and a font such as DejaVu Sans")
  return()
endif()

add_executable(cullis-demo
  actions.c
  camera.c
  controls.c
  culling.c
  debug_views.c
  demo.c
  drawing.c
  fates.c
  faults.c
  images.c
  lighting.c
  lines.c
  main.c
  off_screen.c
  options.c
  outside.c
  overlay.c
  panel.c
  saving.c
  scenes.c
  screen.c
  settings.c
  window.c
)
target_compile_definitions(cullis-demo PRIVATE DEMO_FONT="${CULLIS_DEMO_FONT}")
target_link_libraries(cullis-demo PRIVATE cullis_model cullis_render cullis_stb glfw)
if(NOT MSVC)
  # Its tables leave out what a row does not need.
  target_compile_options(cullis-demo PRIVATE -Wno-missing-field-initializers)
endif()
cullis_embed_shaders(cullis-demo
  shaders/air.glsl
  shaders/depth.frag
  shaders/fates.frag
  shaders/line.frag
  shaders/line.vert
  shaders/lit.frag
  shaders/overlay.frag
  shaders/overlay.vert
  shaders/sky.frag
  shaders/sky.vert
  shaders/surfaces.glsl
)
