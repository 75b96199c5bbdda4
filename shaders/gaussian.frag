// A Gaussian blur in one direction. The bell is separable: across and then down is the whole blur.
#include "pixels.glsl"
uniform sampler2D source;
uniform ivec2 direction; // (1, 0) or (0, 1)
uniform ivec2 last;      // the source's last texel: past its edges it continues as it ends
uniform float sigma;
out vec4 colour;

void main() {
    ivec2 here = ivec2(pixel_centre);
    vec4 sum = texelFetch(source, here, 0);
    float total = 1.0;
    int radius = int(ceil(3.0 * sigma)); // 99.7% of the bell
    for (int i = 1; i <= radius; ++i) {
        float weight = exp(-float(i * i) / (2.0 * sigma * sigma));
        sum += weight * (texelFetch(source, min(here + i * direction, last), 0) +
                         texelFetch(source, max(here - i * direction, 0), 0));
        total += 2.0 * weight;
    }
    colour = sum / total;
}
