// Turns accumulated light into a picture. Dividing by alpha fills what no layer covered from those that came near.
#include "srgb.glsl"
uniform sampler2D source;
out vec4 colour;

void main() {
    vec4 sum = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    colour = vec4(to_srgb(sum.rgb * (1.0 / max(sum.a, 1e-6))), 1.0);
}
