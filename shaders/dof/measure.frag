// Turns the scene into light, and each pixel's position into the blur that it calls for.
#include "pixels.glsl"
#include "lens.glsl"
#include "srgb.glsl"
uniform sampler2D scene;
out vec4 result;

void main() {
    vec4 pixel = texelFetch(scene, ivec2(pixel_centre), 0);
    result = vec4(to_linear(pixel.rgb), signed_sigma(pixel.a));
}
