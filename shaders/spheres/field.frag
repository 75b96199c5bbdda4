// The trackside camera's ground: two lanes on a field that runs into the haze, at dusk or by day.
#include "spheres/ground.glsl"
#include "spheres/markings.glsl"
uniform float scroll; // how far the track has slid to the left, under a camera that follows
out vec4 result;

// Paint is linear light. The grass is plain and the lanes have all the contrast, so that the eye goes to them.
vec3 paint_at(vec2 place) {
    vec2 per_pixel = 1.0 / fwidth(place);
    place.x = mod(place.x + scroll + ground_half_size.x + 40.0, 2.0 * ground_half_size.x) - ground_half_size.x - 40.0;
    float mown = stripes(place.y, 520.0, 260.0, per_pixel.y);
    vec3 grass = mix(vec3(0.010, 0.034, 0.020), vec3(0.10, 0.25, 0.06), daylight) * (1.0 + 0.16 * mown);
    vec3 lane = mix(place.y > 0.0 ? vec3(0.170, 0.105, 0.095) : vec3(0.075, 0.098, 0.160),
                    place.y > 0.0 ? vec3(0.135, 0.085, 0.080) : vec3(0.062, 0.078, 0.125), daylight);

    float off_lane = abs(abs(place.y) - 190.0);
    float on_track = stripe(place.y, 760.0, per_pixel.y);
    float lines = max(stripe(abs(place.y) - 365.0, 12.0, per_pixel.y), stripe(place.y, 12.0, per_pixel.y));
    float hundreds = stripes(place.x, 100.0, 3.5, per_pixel.x) * stripe(off_lane - 175.0, 44.0, per_pixel.y);
    float chalk = on_track * max(max(lines, hundreds), start_line(place, per_pixel));
    return mix(mix(grass, lane, on_track), vec3(0.72, 0.70, 0.64), chalk);
}

// The colours from here on are sRGB.
vec3 haze() {
    return mix(vec3(0.085, 0.095, 0.175), vec3(0.52, 0.68, 0.56), daylight);
}

float skyline(float bearing, float waves) {
    return sin(waves * bearing + waves) + 0.5 * sin((2.0 * waves + 3.0) * bearing) + 0.2 * sin((5.0 * waves + 1.0) * bearing);
}

// Sky and hills are painted on a wall at the horizon.
vec3 sky() {
    vec3 wall = eye + ray * (horizon - dot(eye.xz, heading)) / max(dot(ray.xz, heading), 1e-3);
    float bearing = atan(wall.x, wall.z);
    float height = max(wall.y + 50.0, 0.0);

    vec3 low = mix(vec3(0.96, 0.56, 0.34), vec3(0.98, 0.96, 0.90), daylight);
    vec3 middle = mix(vec3(0.42, 0.24, 0.44), vec3(0.70, 0.85, 0.98), daylight);
    vec3 high = mix(vec3(0.04, 0.06, 0.18), vec3(0.36, 0.60, 0.93), daylight);
    float afterglow = 0.75 + 0.45 * cos(2.0 * bearing + 0.7); // which is highest where the sun has set
    vec3 colour = mix(low, middle, smoothstep(70.0, 200.0 + 180.0 * afterglow, height));
    colour = mix(colour, high, smoothstep(180.0, 420.0 + 380.0 * afterglow, height));

    float per_pixel = 1.0 / fwidth(wall.y);
    float far_hills = clamp((135.0 + 36.0 * skyline(bearing, 7.0) - height) * per_pixel + 0.5, 0.0, 1.0);
    float near_hills = clamp((62.0 + 22.0 * skyline(bearing, 12.0) - height) * per_pixel + 0.5, 0.0, 1.0);
    return mix(mix(colour, mix(haze(), middle, 0.42), far_hills), haze(), near_hills);
}

void main() {
    Hit ground = hit_ground();
    vec3 paint = paint_at(ground.point.xz);
    vec3 lit = shade_ground(ground.point, paint, vec2(1.0)) + daylight * ambient_scale * 0.55 * paint;
    float hazy = smoothstep(300.0, 1.15 * horizon, dot(ground.point.xz, heading));
    result = vec4(sky(), 1.0);
    cover(result, mix(to_srgb(min(lit, 1.0)), haze(), hazy), ground);
}
