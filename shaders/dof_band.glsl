// A band is the pixels between two signed σ. Its edges are ramps, so a pixel passes smoothly to the next band.
#include "lens.glsl"
#include "srgb.glsl"
hoisted vec2 near_ramp; // slope, offset
hoisted vec2 far_ramp;

// x: how much a pixel is in the band. y: how much it is in the band or behind it.
vec2 membership(float sigma) {
    float not_nearer = clamp(sigma * near_ramp.x + near_ramp.y, 0.0, 1.0);
    return vec2(not_nearer - clamp(sigma * far_ramp.x + far_ramp.y, 0.0, 1.0), not_nearer);
}
