# The README's integration is compiled from the README itself, so that the two cannot drift apart.
set(readme ${PROJECT_SOURCE_DIR}/README.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${readme})
file(READ ${readme} text)
if(NOT text MATCHES "```c\r?\n([^`]*)```")
  message(FATAL_ERROR "Cullis: README.md has no C listing")
endif()
file(CONFIGURE OUTPUT integration.c CONTENT "@CMAKE_MATCH_1@" @ONLY)

add_executable(readme_integration ${CMAKE_CURRENT_BINARY_DIR}/integration.c)
set_target_properties(readme_integration PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(readme_integration PRIVATE cullis::cullis)
add_test(NAME readme COMMAND readme_integration)
set_tests_properties(readme PROPERTIES
  PASS_REGULAR_EXPRESSION "^(draw object 0\ndraw object 1|draw object 1\ndraw object 0)\n$")
