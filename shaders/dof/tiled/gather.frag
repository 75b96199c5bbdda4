// Takes one band out of the scene, and shrinks it by `factor`. It averages `rows` rows of `blocks` blocks of BLOCK pixels:
// the whole square, or one pixel of it where all are known to be alike.
#include "dof/tiled/band.glsl"
#include "dof/tiled/texel.glsl"
uniform sampler2D scene;
in vec2 pixel_centre;
flat in ivec2 flat_last;
flat in ivec4 flat_blocks;
flat in vec3 flat_texel_sigmas;
out ivec4 bits;

void main() {
    ivec2 last = flat_last;
    int factor = flat_blocks.x;
    int rows = flat_blocks.y;
    int block_bits = flat_blocks.z;
    int smooth_depth = flat_blocks.w; // so that a pixel outside the band has nearly the sigma of the band beside it
    vec2 sigma_range = flat_texel_sigmas.xy;
    float resampling_variance = flat_texel_sigmas.z;
    ivec2 first = ivec2(pixel_centre) * factor;
    Texel sum = Texel(vec4(0.0), 0.0);
    float sigma_sum = 0.0;
    float sigma = 0.0;
#if BLOCK == 1
    const int blocks = 1;
#else
    int blocks = rows << block_bits;
#endif
    for (int i = 0; i < blocks; ++i) {
        ivec2 start = first + ivec2((i & ((1 << block_bits) - 1)) * BLOCK, i >> block_bits);
        for (int x = 0; x < BLOCK; ++x) {
            vec4 pixel = texelFetch(scene, min(start + ivec2(x, 0), last), 0);
            sigma = signed_sigma(pixel.a);
            vec2 share = membership(sigma);
            sum.light += share.x * vec4(to_linear(pixel.rgb), 1.0);
            sum.not_nearer += share.y;
            sigma_sum += share.x * sigma;
        }
    }
    bool in_band = sum.light.a > 0.0;
    sigma = (in_band ? sigma_sum / sum.light.a : sigma) / float(factor);
    sigma = clamp(sqrt(max(sigma * sigma - resampling_variance, 0.0)), sigma_range.x, sigma_range.y);
    float scale = full / float(blocks * BLOCK);
    sum.light.rgb /= flat_headroom;
    bits = pack(Texel(sum.light * scale, sum.not_nearer * scale), in_band ? sigma : -sigma * float(smooth_depth));
}
