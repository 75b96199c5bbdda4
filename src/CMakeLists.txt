# One library a folder. tests/core/include_graph_test.cpp holds them to the order in which they stand here.
function(folder_library name)
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cpp")
  framelab_library(${name} SOURCES ${sources} USES ${ARGN})
endfunction()

folder_library(core third_party::fmt third_party::json third_party::xxhash third_party::threads)
folder_library(timing framelab::core)
folder_library(timecode framelab::timing third_party::ltc third_party::sndfile)
folder_library(focus framelab::core)
folder_library(image framelab::core third_party::png third_party::jpeg third_party::glm)
folder_library(mesh framelab::image third_party::assimp)
folder_library(octree framelab::mesh framelab::timing)
folder_library(settings framelab::core)
folder_library(gl framelab::core framelab::shaders third_party::epoxy third_party::sdl third_party::glm)
folder_library(render framelab::gl framelab::focus framelab::image third_party::imgui)

# In scenes/, the files with these names draw. All others simulate, and need no OpenGL.
file(GLOB_RECURSE simulations CONFIGURE_DEPENDS scenes/*.cpp)
set(views ${simulations})
set(drawing "/(view|overlay|artwork|catalog)\\.cpp$")
list(FILTER simulations EXCLUDE REGEX "${drawing}")
list(FILTER views INCLUDE REGEX "${drawing}")
framelab_library(simulations SOURCES ${simulations}
  USES framelab::settings framelab::timing framelab::timecode framelab::focus framelab::octree)
framelab_library(views SOURCES ${views} USES framelab::simulations framelab::render)
