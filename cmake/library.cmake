# What every target of the project shares: the include root and the warnings.
add_library(framelab_options INTERFACE)
target_include_directories(framelab_options INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_compile_options(framelab_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast -Wnon-virtual-dtor
  -Woverloaded-virtual -Wformat=2 -Wimplicit-fallthrough -fno-math-errno
  $<$<BOOL:${FRAMELAB_WERROR}>:-Werror>)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 warns falsely inside std::string (its bug 105329).
  target_compile_options(framelab_options INTERFACE -Wno-restrict)
endif()

if(EMSCRIPTEN)
  # size_t has 32 bits there, and the limits keep every count that is used as an index within them.
  target_compile_options(framelab_options INTERFACE -Wno-shorten-64-to-32)
endif()

if(MINGW)
  # A unity file has more sections than an ordinary object file holds.
  target_compile_options(framelab_options INTERFACE -Wa,-mbig-obj)
endif()

# The engine precompiles the large headers of other libraries. Each target that is made after it uses them too.
function(use_precompiled_headers target)
  if(TARGET framelab_engine AND NOT target STREQUAL framelab_engine)
    target_precompile_headers(${target} REUSE_FROM framelab_engine)
  endif()
endfunction()

# With -O3, GCC vectorises them, and `diff` is twice as fast. The precompiled headers are of -O2.
function(optimise_pixel_loops target)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O3>)
  set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endfunction()

# framelab_library(NAME FOLDERS folder... SOURCES file... USES target...) makes the static library framelab::NAME from
# the .cpp files of those folders. A second call adds to it.
function(framelab_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;SOURCES;USES")
  if(NOT TARGET framelab_${name})
    add_library(framelab_${name} STATIC)
    add_library(framelab::${name} ALIAS framelab_${name})
    use_precompiled_headers(framelab_${name})
  endif()
  foreach(folder IN LISTS arg_FOLDERS)
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
    list(APPEND arg_SOURCES ${sources})
  endforeach()
  target_sources(framelab_${name} PRIVATE ${arg_SOURCES})
  target_link_libraries(framelab_${name} PUBLIC framelab_options ${arg_USES})
endfunction()

# A library in which `function` gives the text of this folder's files, so that the program needs no files beside it.
function(embedded_library name header function)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp")
  set(script "${PROJECT_SOURCE_DIR}/cmake/embed.cmake")
  add_custom_command(OUTPUT "${source}"
    COMMAND "${CMAKE_COMMAND}" "-DFILES=${files}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}" "-DHEADER=${header}"
            "-DFUNCTION=${function}" "-DOUTPUT=${source}" -P "${script}"
    DEPENDS ${files} "${script}"
    VERBATIM)
  framelab_library(${name} SOURCES "${source}")
endfunction()
