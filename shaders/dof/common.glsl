// What the steps of the plain pass share. Colours are premultiplied linear light.
#include "pixels.glsl"

vec4 over(vec4 top, vec4 bottom) {
    return top + (1.0 - top.a) * bottom;
}

// How far `sigma` has come between two others. It goes by variance, since a mix of blurs has the mix of their variances.
float ramp(vec2 between, float sigma) {
    vec2 variances = between * abs(between);
    return clamp((sigma * abs(sigma) - variances.x) / (variances.y - variances.x), 0.0, 1.0);
}

// The shares of a pixel that belong to the near field and to the far field. The rest of it is sharp.
vec2 field_shares(float signed_sigma, vec2 sharp_until) {
    return clamp(signed_sigma * abs(signed_sigma) * vec2(-1.0, 1.0) / (sharp_until * sharp_until), 0.0, 1.0);
}
