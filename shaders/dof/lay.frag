// Enlarges a blurred band, and lays it over the bands behind it. All three inputs are premultiplied.
#include "pixels.glsl"
uniform sampler2D band;
uniform sampler2D behind;  // every pixel behind the band, blurred as much as the band
uniform sampler2D picture; // so far
uniform float least_known; // where less than this is known, the band fades out
out vec4 result;

vec4 over(vec4 top, vec4 bottom) {
    return top + (1.0 - top.a) * bottom;
}

void main() {
    vec4 own = texture(band, uv);
    vec4 rest = texture(behind, uv);
    // What nearer things hide is unknown, so the band covers its share of the rest. That is why nothing leaks a halo.
    vec4 cover = own / max(own.a + rest.a, least_known);
    // A blurred edge lets through what the band hid. A smear of what lies around it stands in for that.
    vec4 guess = rest / max(rest.a, least_known);
    result = over(cover, over(texelFetch(picture, ivec2(pixel_centre), 0), guess));
}
