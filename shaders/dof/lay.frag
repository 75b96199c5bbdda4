// Upsamples a blurred band, and composites it with the bands behind it.
#include "dof/common.glsl"
uniform sampler2D band;
uniform sampler2D behind; // every pixel behind the band, blurred as much as the band
uniform sampler2D layer;  // so far
uniform bool adds_band;
uniform bool adds_hidden;
out vec4 result;

const float least_known = 0.02; // where less than this is known, the band fades out

void main() {
    vec4 own = texture(band, uv);
    vec4 rest = texture(behind, uv);
    // What nearer things hide is unknown, so the band covers its share of the rest. That is why nothing leaks a halo.
    vec4 cover = adds_band ? own / max(own.a + rest.a, least_known) : vec4(0.0);
    // A blurred edge lets through what the band hid. A smear of what lies around it stands in for that.
    vec4 hidden = adds_hidden ? rest / max(rest.a, least_known) : vec4(0.0);
    result = over(cover, over(texelFetch(layer, ivec2(pixel_centre), 0), hidden));
}
