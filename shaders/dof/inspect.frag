// What the post-pass sees. Position goes from black to white; blur from black to orange in front, and to blue behind.
#include "pixels.glsl"
#include "lens.glsl"
uniform sampler2D scene;
uniform bool show_blur;
out vec4 colour;

void main() {
    float position = texelFetch(scene, ivec2(pixel_centre), 0).a;
    float blur = signed_sigma(position) / max(max_blur * row_scale / sqrt(12.0), 1e-6);
    vec3 hue = blur < 0.0 ? vec3(1.0, 0.62, 0.2) : vec3(0.35, 0.65, 1.0);
    colour = vec4(show_blur ? hue * sqrt(abs(blur)) : vec3(position), 1.0);
}
