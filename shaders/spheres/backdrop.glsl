// A floor far below, under a pool of light, where the ground casts a soft shadow. It is painted, not lit.
#include "spheres/rays.glsl"
uniform float daylight; // 1 in the light theme

// Like everything in this scene: sRGB colour, and in alpha the position that depth of field goes by.
vec4 backdrop() {
    vec2 place = hit_plane(-600.0).point.xz;
    vec2 from_pool = (place - vec2(150.0, 800.0)) * vec2(1.0 / 2000.0, 1.0 / 1500.0);
    vec2 outside = max(abs(place - vec2(-120.0, 60.0)) - vec2(650.0, 350.0), 0.0);
    float lit = 0.45 + 0.55 * smoothstep(0.0, 420000.0, dot(outside, outside));
    float glow = lit / (1.0 + dot(from_pool, from_pool));
    vec3 night = vec3(0.02, 0.025, 0.05) + glow * vec3(0.14, 0.205, 0.29);
    vec3 day = vec3(0.68, 0.73, 0.81) + glow * vec3(0.31, 0.26, 0.19);
    return vec4(mix(night, day, daylight), 1.0);
}
