#pragma once

#include "engine/gl/program.hpp"

namespace framelab {

/// Sets the uniforms of phong.glsl, from anything with these four fields.
template <typename Light>
void set_phong(const gl::Program& program, const Light& light) {
    program.set("ambient_scale", light.ambient);
    program.set("diffuse_scale", light.diffuse);
    program.set("specular_scale", light.specular);
    program.set("shininess", light.shininess);
}

} // namespace framelab
