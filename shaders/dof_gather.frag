// Takes one band out of the scene, and shrinks it by averaging every pixel of a square `factor` wide.
#include "dof_band.glsl"
#include "dof_texel.glsl"
uniform sampler2D scene;
uniform ivec2 last;
uniform int factor_bits;
uniform vec2 sigma_range; // in texels
uniform float resampling_variance;
out ivec4 bits;

void main() {
    int factor = 1 << factor_bits;
    ivec2 first = ivec2(gl_FragCoord.xy) * factor;
    Texel sum = Texel(vec4(0.0), 0.0);
    float sigma_sum = 0.0;
    for (int i = 0; i < factor * factor; ++i) {
        vec4 pixel = texelFetch(scene, min(first + ivec2(i & (factor - 1), i >> factor_bits), last), 0);
        float sigma = signed_sigma(pixel.a);
        vec2 share = membership(sigma);
        sum.light += share.x * vec4(to_linear(pixel.rgb), 1.0);
        sum.not_nearer += share.y;
        sigma_sum += share.x * abs(sigma);
    }
    float sigma = sigma_sum / (max(sum.light.a, 1e-6) * float(factor));
    sigma = clamp(sqrt(max(sigma * sigma - resampling_variance, 0.0)), sigma_range.x, sigma_range.y);
    float scale = full / float(factor * factor);
    bits = pack(Texel(sum.light * scale, sum.not_nearer * scale), sigma);
}
