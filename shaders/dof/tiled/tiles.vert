// pixels.vert, which also hands the tiled pass's constants on as flat inputs. llvmpipe loads a fragment shader's
// uniforms again for every few pixels, and two dozen of them cost as much as a whole copy.
uniform vec2 target_size;
uniform vec3 lens;    // focus, max_blur, the picture's rows over 480
uniform vec4 ramps;   // slope and offset of the band's near edge, then of its far edge
uniform vec3 gaussian; // how many sigmas the taps go, the sigma of a texel with none in reach, that reach
uniform vec3 texel_sigmas; // the band's least and greatest, and the variance that resampling adds
uniform float headroom; // the light that fills a packed texel
uniform ivec2 last;
uniform int factor;
uniform int rows;
uniform int block_bits;
uniform int smooth_depth;
uniform vec2 scales[3];
layout(location = 0) in vec2 vertex;
out vec2 pixel_centre;
flat out vec3 flat_lens;
flat out vec4 flat_ramps;
flat out vec3 flat_gaussian;
flat out vec3 flat_texel_sigmas;
flat out float flat_headroom;
flat out ivec2 flat_last;
flat out ivec4 flat_blocks;
flat out vec2 flat_scales[3];

void main() {
    flat_lens = lens;
    flat_ramps = ramps;
    flat_gaussian = gaussian;
    flat_texel_sigmas = texel_sigmas;
    flat_headroom = headroom;
    flat_last = last;
    flat_blocks = ivec4(factor, rows, block_bits, smooth_depth);
    flat_scales = scales;
    pixel_centre = vertex;
    gl_Position = vec4(vertex / target_size * 2.0 - 1.0, 0.0, 1.0);
}
