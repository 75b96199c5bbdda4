uniform vec3 centre;
uniform float scale;
uniform mat4 to_clip;
layout(location = 0) in vec3 position;
out vec3 fitted;
#ifndef FLAT
layout(location = 1) in vec3 vertex_normal;
out vec3 smooth_normal;
#endif

void main() {
    fitted = (position - centre) * scale;
#ifndef FLAT
    smooth_normal = vertex_normal;
#endif
    gl_Position = to_clip * vec4(fitted, 1.0);
}
