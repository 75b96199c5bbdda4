// One direction of Flash's BlurFilter: a box, whose last taps count in part.
#include "pixels.glsl"
uniform sampler2D source;
uniform ivec2 direction;
uniform ivec2 last;
uniform float width;
out vec4 colour;

void main() {
    ivec2 here = ivec2(pixel_centre);
    vec4 sum = texelFetch(source, here, 0);
    float end = (width + 1.0) / 2.0;
    for (int i = 1; float(i) < end; ++i) {
        sum += min(end - float(i), 1.0) * (texelFetch(source, min(here + i * direction, last), 0) +
                                           texelFetch(source, max(here - i * direction, 0), 0));
    }
    colour = sum / max(width, 1.0);
}
