// Turns accumulated light into a picture. Dividing by alpha fills what no layer covered from those that came near.
// With BAND it first lays one more layer over the light, which saves that layer a pass; with ALONE there is no light yet.
#include "pixels.glsl"
#include "srgb.glsl"
uniform sampler2D source;
uniform sampler2D band;
out vec4 colour;

void main() {
#ifdef ALONE
    vec4 sum = vec4(0.0);
#else
    vec4 sum = texelFetch(source, ivec2(pixel_centre), 0);
#endif
#ifdef BAND
    vec4 top = texture(band, uv);
    sum = top + (1.0 - top.a) * sum;
#endif
    colour = vec4(to_srgb(sum.rgb * (1.0 / max(sum.a, 1e-6))), 1.0);
}
