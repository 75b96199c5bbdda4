embedded_library(shaders engine/gl/shader_source.hpp framelab::gl::shader_source *.vert *.frag *.glsl)
