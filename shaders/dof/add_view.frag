// Adds the light of one view through the lens to the sum. Blending would do it, but phones cannot blend 32-bit floats.
#include "pixels.glsl"
#include "srgb.glsl"
uniform sampler2D view;
uniform sampler2D sum;
out vec4 result;

void main() {
    ivec2 here = ivec2(pixel_centre);
    result = texelFetch(sum, here, 0) + vec4(to_linear(texelFetch(view, here, 0).rgb), 1.0);
}
