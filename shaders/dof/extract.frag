// Takes the texels with some range of sigma out of a field, and downsamples them.
#include "dof/common.glsl"
#include "dof/downsample.glsl"
uniform sampler2D field;
uniform sampler2D sigmas; // of the near field and the far field
uniform sampler2D not_near;
uniform bool is_near;
uniform vec2 enter; // the sigmas between which a texel comes to be taken,
uniform vec2 leave; // and those between which it is left to a wider band
out vec4 result;

vec4 texel_at(ivec2 place) {
    vec4 texel = texelFetch(field, place, 0);
    vec2 both = texelFetch(sigmas, place, 0).xy;
    float sigma = is_near ? both.x : both.y;
    texel *= ramp(enter, sigma) - ramp(leave, sigma);
#if WITH_NOT_NEAR
    texel += texelFetch(not_near, place, 0);
#endif
    return texel;
}

void main() {
    result = downsample(textureSize(field, 0));
}
