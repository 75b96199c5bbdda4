// Enlarges up to three shrunken BANDS, lays them over each other, and gives the picture's pixel.
#include "dof/tiled/quick_srgb.glsl"
uniform sampler2D first;
uniform sampler2D second;
uniform sampler2D third;
in vec2 pixel_centre;
flat in vec2 flat_scales[3]; // from pixels to each band's uv
out vec4 colour;

vec4 over(vec4 top, vec4 bottom) {
    return top + (1.0 - top.a) * bottom;
}

void main() {
    vec4 sum = texture(first, pixel_centre * flat_scales[0]);
#if BANDS > 1
    sum = over(texture(second, pixel_centre * flat_scales[1]), sum);
#endif
#if BANDS > 2
    sum = over(texture(third, pixel_centre * flat_scales[2]), sum);
#endif
    colour = to_picture(sum);
}
