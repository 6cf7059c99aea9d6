# The text of a shader, without its comments and with each #include "FILE" replaced by that file's.
function(cullis_read_shader file out)
  cmake_path(ABSOLUTE_PATH file NORMALIZE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  string(REGEX REPLACE "/\\*[^*]*\\*+([^/*][^*]*\\*+)*/" "" text "${text}")
  cmake_path(GET file PARENT_PATH folder)
  while(text MATCHES "#include \"([^\"]+)\"")
    set(line "${CMAKE_MATCH_0}")
    cullis_read_shader(${folder}/${CMAKE_MATCH_1} included)
    string(REPLACE "${line}" "${included}" text "${text}")
  endwhile()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Gives the target a header "shaders/NAME.h" for each file, with its text as an array: sky.frag becomes SKY_FRAG.
function(cullis_embed_shaders target)
  target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/embedded)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} array)
    string(TOUPPER ${array} array)
    cullis_read_shader(${file} text)
    string(HEX "${text}" bytes)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/shaders/${name}.h
         CONTENT "static const char ${array}[] = {${bytes}0};\n")
  endforeach()
endfunction()

# The same for Vulkan, with glslang: "spirv/NAME.h" has the words, and sky.frag becomes SKY_FRAG_SPIRV.
function(cullis_embed_spirv target)
  set(folder ${PROJECT_BINARY_DIR}/embedded/${target}/spirv)
  target_include_directories(${target} SYSTEM PRIVATE ${folder}/..)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name}_spirv array)
    string(TOUPPER ${array} array)
    cullis_read_shader(${file} text)
    file(CONFIGURE OUTPUT ${folder}/${name} CONTENT "#version 450\n@text@" @ONLY)
    file(CONFIGURE OUTPUT ${folder}/${name}.h
         CONTENT "static const uint32_t ${array}[] = {\n#include \"${name}.words\"\n};\n")
    add_custom_command(
      OUTPUT ${folder}/${name}.words
      COMMAND ${CULLIS_GLSLANG} --quiet --target-env vulkan1.0 -g0 -x -o ${folder}/${name}.words ${folder}/${name}
      DEPENDS ${folder}/${name}
      COMMENT "Compiling ${name} to SPIR-V"
      VERBATIM)
    target_sources(${target} PRIVATE ${folder}/${name}.words)
  endforeach()
endfunction()
