// One direction of a blur by the textbook: one fetch a tap. A Gaussian, or with BOX, Flash's BlurFilter.
#include "pixels.glsl"
uniform sampler2D source;
uniform ivec2 direction;
uniform ivec2 last;
uniform int radius;
uniform float width; // σ, or the box's width
out vec4 colour;

void main() {
    ivec2 here = ivec2(pixel_centre);
    vec4 sum = texelFetch(source, here, 0);
    float total = 1.0;
    for (int i = 1; i <= radius; ++i) {
#ifdef BOX
        float weight = clamp((width + 1.0) / 2.0 - float(i), 0.0, 1.0);
#else
        float weight = exp(-float(i * i) / (2.0 * width * width));
#endif
        sum += weight * (texelFetch(source, min(here + i * direction, last), 0) +
                         texelFetch(source, max(here - i * direction, 0), 0));
        total += 2.0 * weight;
    }
    colour = sum / total;
}
