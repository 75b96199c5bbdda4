// The original camera's ground: a slab that floats over a painted floor.
#include "spheres/ground.glsl"
#include "spheres/markings.glsl"
out vec4 result;

const float thickness = 60.0;
// These two are linear light.
const vec3 green = vec3(0.016, 0.058, 0.016); // the original's 0x224422
const vec3 chalk = vec3(0.42, 0.46, 0.40);

// A lawn with two tracks, each with a ruler along its sides and a chequered start.
vec3 ground_colour(vec2 place) {
    vec2 per_pixel = 1.0 / fwidth(place); // pixels to a unit
    float off_track = abs(abs(place.y) - 200.0);
    float on_track = stripe(off_track, 300.0, per_pixel.y);
    float hundreds = stripes(place.x, 100.0, 2.0, per_pixel.x);

    float mown = stripes(place.x + 50.0, 200.0, 100.0, per_pixel.x);
    float twenties = stripes(place.x, 20.0, 1.5, per_pixel.x);
    float weave = max(twenties, stripes(place.y + 10.0, 20.0, 1.5, per_pixel.y));
    vec3 lawn = green * (1.5 + 0.45 * mown + 0.9 * weave);
    vec3 track = vec3(0.011, 0.040, 0.022) * (1.0 + 0.45 * weave + 2.2 * hundreds);
    vec3 colour = mix(lawn, track, on_track);

    float ticks = max(twenties * stripe(off_track - 144.0, 12.0, per_pixel.y),
                      hundreds * stripe(off_track - 137.0, 26.0, per_pixel.y));
    float start = on_track * start_line(place, per_pixel);
    return mix(colour, chalk, max(max(0.7 * ticks, start), stripe(off_track - 150.0, 4.0, per_pixel.y)));
}

// A pool of light far below, where the slab casts a soft shadow.
vec3 backdrop() {
    vec2 place = hit_plane(-600.0).point.xz;
    vec2 from_pool = (place - vec2(150.0, 800.0)) * vec2(1.0 / 2000.0, 1.0 / 1500.0);
    vec2 outside = max(abs(place - vec2(-120.0, 60.0)) - vec2(650.0, 350.0), 0.0);
    float lit = 0.45 + 0.55 * smoothstep(0.0, 420000.0, dot(outside, outside));
    float glow = lit / (1.0 + dot(from_pool, from_pool));
    vec3 night = vec3(0.02, 0.025, 0.05) + glow * vec3(0.14, 0.205, 0.29);
    vec3 day = vec3(0.68, 0.73, 0.81) + glow * vec3(0.31, 0.26, 0.19);
    return mix(night, day, daylight);
}

// A ray is inside a box from the last face that it enters to the first that it leaves.
Hit hit_sides() {
    vec2 slowness = 1.0 / (ray.xz + 1e-7);
    vec2 enter = -eye.xz * slowness - ground_half_size * abs(slowness);
    vec2 leave = -eye.xz * slowness + ground_half_size * abs(slowness);
    float depth = max(enter.x, enter.y);
    float inside = min(min(leave.x, leave.y), hit_plane(-thickness).depth) - depth;
    vec3 point = eye + depth * ray;
    return Hit(point, depth, point.y < 4.0 ? clamp(inside / max(fwidth(inside), 1e-3) + 0.5, 0.0, 1.0) : 0.0);
}

void main() {
    result = vec4(backdrop(), 1.0);
    Hit sides = hit_sides();
    cover(result, vec3(0.10, 0.19, 0.11) * (0.5 + 0.5 * ambient_scale) * (1.0 + sides.point.y / 150.0), sides);
    Hit ground = hit_ground();
    cover(result, to_srgb(shade_ground(ground.point, ground_colour(ground.point.xz), vec2(1.0))), ground);
}
