embedded_library(shaders gl/shader_source.hpp framelab::gl::shader_source *.vert *.frag *.glsl)
