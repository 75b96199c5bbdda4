// Takes corners in pixels of the target, and hands on what pixels.glsl declares.
uniform vec2 target_size;
uniform vec2 uv_scale;
uniform vec2 uv_offset;
layout(location = 0) in vec2 vertex;
out vec2 pixel_centre;
out vec2 uv;

void main() {
    pixel_centre = vertex;
    uv = vertex * uv_scale + uv_offset;
    gl_Position = vec4(vertex / target_size * 2.0 - 1.0, 0.0, 1.0);
}
