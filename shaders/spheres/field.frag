// The trackside camera's ground: a field that runs into the haze, at dusk or by day.
#include "spheres/ground.glsl"
#include "spheres/markings.glsl"
uniform float daylight; // 1 in the light theme
out vec4 result;

// Colours here are sRGB.
vec3 haze() {
    return mix(vec3(0.075, 0.125, 0.175), vec3(0.38, 0.56, 0.50), daylight);
}

float skyline(float bearing, float waves) {
    return sin(waves * bearing + waves) + 0.5 * sin((2.0 * waves + 3.0) * bearing) + 0.2 * sin((5.0 * waves + 1.0) * bearing);
}

// Sky and hills are painted on a wall around the field.
vec3 sky() {
    float along = -dot(eye.xz, ray.xz) / dot(ray.xz, ray.xz);
    vec2 closest = eye.xz + along * ray.xz;
    vec3 wall = eye + (along + sqrt((field_radius * field_radius - dot(closest, closest)) / dot(ray.xz, ray.xz))) * ray;
    float bearing = atan(wall.x, wall.z);
    float height = max(wall.y + 50.0, 0.0);

    vec3 low = mix(vec3(0.93, 0.60, 0.40), vec3(0.98, 0.96, 0.90), daylight);
    vec3 middle = mix(vec3(0.36, 0.29, 0.44), vec3(0.74, 0.86, 0.97), daylight);
    vec3 high = mix(vec3(0.06, 0.08, 0.17), vec3(0.45, 0.66, 0.93), daylight);
    vec3 colour = mix(mix(low, middle, smoothstep(60.0, 420.0, height)), high, 1.0 - exp(-max(height - 250.0, 0.0) / 420.0));

    float per_pixel = 1.0 / fwidth(wall.y);
    float far_hills = clamp((170.0 + 45.0 * skyline(bearing, 7.0) - height) * per_pixel + 0.5, 0.0, 1.0);
    float near_hills = clamp((75.0 + 32.0 * skyline(bearing, 12.0) - height) * per_pixel + 0.5, 0.0, 1.0);
    colour = mix(colour, mix(haze(), middle, 0.45), far_hills);
    return mix(colour, haze() * (1.0 - 0.0012 * min(height, 130.0)), near_hills);
}

void main() {
    Hit ground = hit_ground();
    vec3 paint = ground_colour(ground.point.xz + vec2(scroll, 0.0));
    vec3 lit = shade_ground(ground.point, paint, vec2(1.0)) + daylight * ambient_scale * paint * vec3(3.4, 2.2, 1.5);
    float hazy = smoothstep(300.0, 1.05 * field_radius, length(ground.point.xz));
    result = vec4(sky(), 1.0);
    cover(result, mix(to_srgb(min(lit, 1.0)), haze(), hazy), ground);
}
