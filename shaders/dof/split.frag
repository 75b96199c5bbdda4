// Downsamples one part of the picture.
#include "dof/common.glsl"
#include "dof/downsample.glsl"
uniform sampler2D scene; // light, and signed sigma
uniform vec2 sharp_until;
const int part = PART; // the near field, the far field, all that is not near, or the sigma of each field
out vec4 result;

vec4 texel_at(ivec2 place) {
    vec4 pixel = texelFetch(scene, place, 0);
    vec2 shares = field_shares(pixel.a, sharp_until);
    float share = part == 0 ? shares.x : part == 1 ? shares.y : 1.0 - shares.x;
    // Where two near surfaces share a texel, the nearer must decide, or its colour would seep into what it hides.
    float cube = pixel.a * pixel.a * pixel.a;
    vec2 weights = shares * vec2(cube * cube, 1.0);
    return part < 3 ? vec4(pixel.rgb, 1.0) * share : vec4(weights * abs(pixel.a), weights);
}

void main() {
    vec4 mean = downsample(textureSize(scene, 0));
    result = part < 3 ? mean : vec4(mean.xy / max(mean.zw, 1e-20), 0.0, 0.0);
}
