// Phong's ambient, diffuse and specular terms, in linear light.
#include "spheres_stage.glsl"
#include "srgb.glsl"
hoisted float shadow_softness;
out vec4 result;

// The share of a pixel that lines cover, `spacing` apart and `width` wide. Lines thinner than a pixel grow faint.
float grid(Ground ground, float spacing, float width) {
    vec2 away = abs(fract(ground.point.xz * (1.0 / spacing) + 0.5) - 0.5) * spacing * ground.pixels_per_unit;
    vec2 pixels = width * ground.pixels_per_unit;
    vec2 coverage = clamp(0.5 * max(pixels, 1.0) + 0.5 - away, 0.0, 1.0) * min(pixels, 1.0);
    return max(coverage.x, coverage.y);
}

vec3 shade_ground(Ground ground, vec3 view) {
    vec3 to_light = normalize(light - ground.point);
    float lit = 1.0;
    float open_sky = 1.0;
#if defined(SHADOWS) || defined(SPHERES)
    for (int i = 0; i < 2; ++i) {
        vec3 to_centre = centres[i] - ground.point;
        float miss = length(to_centre - max(dot(to_centre, to_light), 0.0) * to_light);
        lit *= smoothstep(radius - shadow_softness, radius + shadow_softness, miss);
        open_sky *= mix(0.35, 1.0, smoothstep(0.8 * radius, 1.5 * radius, length(to_centre.xz)));
    }
#endif
    float gloss = max(dot(vec3(to_light.x, -to_light.y, to_light.z), view), 0.0);
    gloss *= gloss;
    gloss *= gloss;
    gloss *= gloss;
    float lines = max(0.35 * grid(ground, 25.0, 1.6), grid(ground, 100.0, 2.6));
    vec3 surface = ground_colour * (1.0 + 2.4 * lines);
    return surface * (0.35 * open_sky + 1.25 * to_light.y * lit) + vec3(0.012, 0.018, 0.012) * (gloss * lit);
}

vec3 shade_sphere(vec3 point, vec3 normal, vec3 view, vec3 colour) {
    vec3 to_light = normalize(light - point);
    float facing = dot(normal, to_light);
    float gloss = pow(max(dot(reflect(to_light, normal), view), 1e-3), 40.0) * smoothstep(0.0, 0.1, facing);
    return ambient * (0.25 + 2.0 * colour) + colour * max(facing, 0.0) + 0.75 * gloss;
}

void main() {
    vec3 ray = rays * vec3(gl_FragCoord.xy, 1.0);
    float shortening = inversesqrt(dot(ray, ray));
    vec3 view = ray * shortening;
    Ground ground = hit_ground(ray);
    vec4 pixel = vec4(backdrop, 1.0);
    cover(pixel, shade_ground(ground, view), ground.depth, clamp(ground.inside + 0.5, 0.0, 1.0));
#ifdef SPHERES
    for (int i = 0; i < 2; ++i) {
        float along = dot(centres[i] - eye, view);
        vec3 offset = eye + along * view - centres[i];
        float miss = max(length(offset), 1e-3);
        float miss_per_pixel = along * shortening * length(vec2(dot(offset, rays[0]), dot(offset, rays[1]))) / miss;
        float reach = along - sqrt(max(radius * radius - miss * miss, 0.0));
        vec3 point = eye + reach * view;
        cover(pixel, shade_sphere(point, normalize(point - centres[i]), view, colours[i]), reach * shortening,
              clamp((radius - miss) / max(miss_per_pixel, 1e-6) + 0.5, 0.0, 1.0));
    }
#endif
    result = vec4(to_srgb(pixel.rgb), pixel.a);
}
