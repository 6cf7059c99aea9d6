# Optional even in a strict build, and never part of `all`: cmake --build build --target cullis-osg
find_package(OpenSceneGraph 3.6 QUIET COMPONENTS osgDB osgGA osgUtil osgViewer)
find_package(OpenGL QUIET)
if(NOT OPENSCENEGRAPH_FOUND OR NOT TARGET OpenGL::GL OR NOT TARGET cullis_model)
  return()
endif()
include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
  return()
endif()
enable_language(CXX)

add_executable(cullis-osg EXCLUDE_FROM_ALL graph.cpp main.cpp)
target_compile_features(cullis-osg PRIVATE cxx_std_20)
target_compile_options(cullis-osg PRIVATE -Wno-missing-field-initializers) # zero picks the default
target_include_directories(cullis-osg SYSTEM PRIVATE ${OPENSCENEGRAPH_INCLUDE_DIRS})
target_link_libraries(cullis-osg PRIVATE cullis_model OpenGL::GL ${OPENSCENEGRAPH_LIBRARIES})
