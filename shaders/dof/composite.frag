// The last step, at full size: from the front, the near layer, the sharp pixels, the far layer, and what was hidden.
#include "dof/common.glsl"
#include "srgb.glsl"
uniform sampler2D scene; // light, and signed sigma
uniform sampler2D near_layer;
uniform sampler2D far_layer;
uniform sampler2D hidden_layer;
uniform vec2 sharp_until;
uniform bool is_reference;
out vec4 result;

const float least_known = 0.75;

void main() {
    vec4 pixel = texelFetch(scene, ivec2(pixel_centre), 0);
    vec2 shares = field_shares(pixel.a, sharp_until);
    vec4 own = vec4(pixel.rgb, 1.0);
    vec4 near = texture(near_layer, uv);
    // A far pixel stands in for itself where the far layer knows too little, as in a pinhole.
    vec4 light = over(own * shares.y / max(shares.y, least_known), texture(hidden_layer, uv));
    light = over(texture(far_layer, uv), light);
    // A sharp pixel that passes into the near field fades out early, or it would pop when the last of it went.
    // The fast pass has more such pixels, so it fades them only as far as the near layer leaves them to be seen.
    float fading = is_reference ? least_known : clamp(1.0 - near.a, 1e-3, least_known);
    light = over(near, over(own * (1.0 - shares.x - shares.y) / max(1.0 - shares.x, fading), light));
    // Dividing by alpha fills what nothing covered from what came near.
    result = vec4(to_srgb(light.rgb / max(light.a, 1e-6)), 1.0);
}
