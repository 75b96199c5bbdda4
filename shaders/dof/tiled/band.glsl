// A band is the pixels between two signed sigmas. Its edges are ramps, so a pixel passes smoothly to the next band.
#include "dof/tiled/quick_srgb.glsl"
flat in vec3 flat_lens;
flat in vec4 flat_ramps;

// As in lens.glsl, but for a position of 8 bits, as the plan takes it to be.
float signed_sigma(float position) {
    float box = (roundEven(position * 255.0) * (1.0 / 255.0) - flat_lens.x) * flat_lens.y;
    float sigma = sqrt(max(box * box - 1.0, 0.0) * (1.0 / 12.0)) * flat_lens.z;
    return box < 0.0 ? -sigma : sigma;
}

// x: how much a pixel is in the band. y: how much it is in the band or behind it.
vec2 membership(float sigma) {
    float not_nearer = clamp(sigma * flat_ramps.x + flat_ramps.y, 0.0, 1.0);
    return vec2(not_nearer - clamp(sigma * flat_ramps.z + flat_ramps.w, 0.0, 1.0), not_nearer);
}
