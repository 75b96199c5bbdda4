// Turns premultiplied light into a picture. Dividing by alpha fills what nothing covered from what came near.
#include "pixels.glsl"
#include "srgb.glsl"
uniform sampler2D source;
out vec4 colour;

void main() {
    vec4 light = texelFetch(source, ivec2(pixel_centre), 0);
    colour = vec4(to_srgb(light.rgb / max(light.a, 1e-6)), 1.0);
}
