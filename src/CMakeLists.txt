# One library a folder. tests/core/include_graph_test.cpp holds them to the order in which they stand here.
function(folder_library name)
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cpp" "${name}/formats/*.cpp" "${name}/reading/*.cpp")
  if(EMSCRIPTEN)
    # app/web/desktop_only.cpp stands in for these.
    list(FILTER sources EXCLUDE REGEX "/(font_files|assimp_reader|importer_process|geotiff|tiff_heights|packed_tile|ltc)\\.cpp$")
  endif()
  framelab_library(${name} SOURCES ${sources} USES ${ARGN})
endfunction()

folder_library(core third_party::fmt third_party::json third_party::fast_float third_party::zlib)
folder_library(platform framelab::core third_party::xxhash third_party::threads third_party::fontconfig third_party::stb)
folder_library(timing framelab::platform)
folder_library(logs framelab::timing third_party::iconv)
folder_library(script framelab::timing third_party::lua)
folder_library(timecode framelab::timing third_party::ltc third_party::sndfile)
folder_library(focus framelab::core third_party::glm)
folder_library(image framelab::platform third_party::png third_party::jpeg third_party::exif third_party::glm)
folder_library(mesh framelab::image third_party::assimp third_party::meshoptimizer third_party::geotiff
  third_party::archive)
folder_library(octree framelab::mesh framelab::timing)
folder_library(settings framelab::core)
folder_library(run framelab::settings framelab::logs framelab::script framelab::focus)
framelab_library(simulations USES framelab::run framelab::script framelab::lessons framelab::timecode framelab::octree)

# Only what links gl may draw: its headers refuse to compile anywhere else.
folder_library(gl framelab::platform framelab::shaders third_party::opengl third_party::glm)
target_compile_definitions(framelab_gl PUBLIC FRAMELAB_MAY_DRAW=true)
folder_library(render framelab::gl framelab::focus framelab::image third_party::imgui)
file(GLOB tiled CONFIGURE_DEPENDS render/dof/tiled/*.cpp)
if(NOT tiled)
  set(tiled render/dof/without_tiles.cpp)
endif()
target_sources(framelab_render PRIVATE
  render/dof/depth_of_field.cpp render/dof/lens_pass.cpp render/dof/plain_pass.cpp ${tiled})
folder_library(view framelab::run framelab::render)
framelab_library(views USES framelab::simulations framelab::view SOURCES scenes/catalog.cpp)

# A scene is scene.cpp, simulation.cpp and view.cpp, and whatever more its simulation or its view needs.
function(scene name)
  cmake_parse_arguments(PARSE_ARGV 1 more "" "" "SIMULATION;VIEW")
  set(simulating simulation.cpp ${more_SIMULATION})
  set(drawing scene.cpp view.cpp ${more_VIEW})
  list(TRANSFORM simulating PREPEND scenes/${name}/)
  list(TRANSFORM drawing PREPEND scenes/${name}/)
  target_sources(framelab_simulations PRIVATE ${simulating})
  target_sources(framelab_views PRIVATE ${drawing})
endfunction()

scene(spheres SIMULATION camera.cpp stored_state.cpp traveller.cpp
  VIEW captions.cpp diagram.cpp overlay.cpp scene_pass.cpp scenery.cpp sprites.cpp)
scene(layers VIEW artwork.cpp)
scene(ships SIMULATION lessons.cpp VIEW lanes.cpp verdict_view.cpp)
scene(terrain SIMULATION flight.cpp world.cpp VIEW guides.cpp overlay.cpp)
scene(timecode SIMULATION stored_state.cpp)
scene(display VIEW lanes.cpp)
