// One direction of a band's Gaussian, by the sigma of the band's nearest texel. With DOWN it also works out the opacity.
#include "dof/tiled/texel.glsl"
uniform isampler2D source;
in vec2 pixel_centre;
flat in ivec2 flat_last;
flat in vec3 flat_gaussian;

#ifdef DOWN
const ivec2 direction = ivec2(0, 1);
out vec4 colour;
#else
const ivec2 direction = ivec2(1, 0);
out ivec4 bits;
#endif

void main() {
    ivec2 last = flat_last;
    float sigmas = flat_gaussian.x;
    float idle_sigma = flat_gaussian.y;
    int reach = int(flat_gaussian.z);
    ivec2 here = ivec2(pixel_centre);
    ivec4 centre = texelFetch(source, here, 0);
    float found = sigma_of(centre);
    for (int i = 1; found == 0.0 && i <= reach; ++i) {
        found = max(max(sigma_of(texelFetch(source, min(here + i * direction, last), 0)),
                        sigma_of(texelFetch(source, max(here - i * direction, 0), 0))), 0.0);
    }
    float sigma = found != 0.0 ? abs(found) : idle_sigma;

    // Each weight is the last one times `ratio`, and each ratio the last one times exp(-1 / sigma^2).
    float ratio = exp(-0.5 / (sigma * sigma));
    float growth = ratio * ratio;
    float weight = 1.0;
    float total = 1.0;
    float end = min(sigmas * sigma + 0.5, float(reach));
#ifdef DOWN
    end = found != 0.0 ? end : 0.0;
#endif
    Texel sum = unpack(centre.xyz);
    for (int i = 1; float(i) <= end; ++i) {
        weight *= ratio;
        ratio *= growth;
        Texel pair = unpack(texelFetch(source, min(here + i * direction, last), 0).xyz +
                            texelFetch(source, max(here - i * direction, 0), 0).xyz);
        sum.light += weight * pair.light;
        sum.not_nearer += weight * pair.not_nearer;
        total += 2.0 * weight;
    }

#ifdef DOWN
    // What nearer things hide is unknown, so it is left out: the band covers its share of the rest.
    // Where hardly anything is known, the band fades out.
    colour = sum.light * (1.0 / max(sum.not_nearer, 0.03 * full * total));
    colour.rgb *= flat_headroom;
#else
    bits = pack(Texel(sum.light * (1.0 / total), sum.not_nearer * (1.0 / total)), found);
#endif
}
