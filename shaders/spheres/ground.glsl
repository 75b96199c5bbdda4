// The ground, lit by Phong's model, with the spheres' shadows on it.
#include "phong.glsl"
#include "srgb.glsl"
#include "spheres/backdrop.glsl"
#include "spheres/markings.glsl"

const float ground_thickness = 60.0;
const float shadow_spread = 0.09; // how fast a shadow's edge softens with distance

// The ground's sides: a ray is inside a box from the last face that it enters to the first that it leaves.
Hit hit_sides() {
    vec2 slowness = 1.0 / (ray.xz + 1e-7);
    vec2 enter = -eye.xz * slowness - ground_half_size * abs(slowness);
    vec2 leave = -eye.xz * slowness + ground_half_size * abs(slowness);
    float depth = max(enter.x, enter.y);
    float inside = min(min(leave.x, leave.y), hit_plane(-ground_thickness).depth) - depth;
    vec3 point = eye + depth * ray;
    return Hit(point, depth, point.y < 4.0 ? clamp(inside / max(fwidth(inside), 1e-3) + 0.5, 0.0, 1.0) : 0.0);
}

// x: how much of the light a sphere lets past. y: how much of the sky.
vec2 unshadowed(vec3 point, vec3 to_light, vec3 centre) {
    vec3 to_centre = centre - point;
    float along = max(dot(to_centre, to_light), 0.0);
    float miss = sqrt(max(dot(to_centre, to_centre) - along * along, 0.0));
    return vec2(smoothstep(-1.0, 1.0, (miss - radius) / (2.0 + along * shadow_spread)),
                1.0 - 0.85 * pow(1.0 - smoothstep(0.8 * radius, 1.6 * radius, length(to_centre.xz)), 2.0));
}

vec3 shade_ground(vec3 point, vec3 to_eye, bool has_shadows) {
    vec3 to_light = normalize(light - point);
    vec2 lit = vec2(1.0);
    if (has_shadows) {
        lit = unshadowed(point, to_light, red_centre) * unshadowed(point, to_light, blue_centre);
    }
    vec3 colour = ground_colour(point.xz);
    Material material = Material(0.34 * lit.y * colour, 1.15 * lit.x * colour, vec3(0.016 * lit.x));
    return phong(material, vec3(0.0, 1.0, 0.0), to_light, to_eye);
}

vec4 ground_over_backdrop(bool has_shadows) {
    vec4 pixel = backdrop();
    Hit sides = hit_sides();
    cover(pixel, vec3(0.10, 0.19, 0.11) * (0.5 + 0.5 * ambient_scale) * (1.0 + sides.point.y / 150.0), sides);
    Hit ground = hit_ground();
    cover(pixel, to_srgb(shade_ground(ground.point, -normalize(ray), has_shadows)), ground);
    return pixel;
}
