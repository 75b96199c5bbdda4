// Turns a picture into light, of full weight.
#include "pixels.glsl"
#include "srgb.glsl"
uniform sampler2D source;
out vec4 light;

void main() {
    light = vec4(to_linear(texelFetch(source, ivec2(pixel_centre), 0).rgb), 1.0);
}
