# Built by run.sh, with Emscripten. The page goes to web/ in the build folder.
add_executable(cullis-web check.c city.c main.c painter.c)
target_link_libraries(cullis-web PRIVATE cullis_level cullis::gl)
target_link_options(cullis-web PRIVATE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sENVIRONMENT=web
                    -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 --js-library=${CMAKE_CURRENT_SOURCE_DIR}/page.js)
set_target_properties(cullis-web PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/web
                      LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/page.js)
cullis_embed_shaders(cullis-web city.frag city.vert)
configure_file(index.html ${PROJECT_BINARY_DIR}/web/index.html COPYONLY)
