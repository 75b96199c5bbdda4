// What the land and the sky share. Colours are in a space of gamma 2, where a square root gives the pixel.
const vec3 sun = normalize(vec3(-0.55, 0.5, 0.45));
const vec3 haze = vec3(0.62, 0.70, 0.80);

vec3 lit(vec3 surface, vec3 normal, float distance) {
    vec3 light = vec3(1.45, 1.28, 1.05) * max(dot(normal, sun), 0.0) + vec3(0.20, 0.26, 0.40) * (0.6 + 0.4 * normal.y);
    float thickness = distance * distance * 0.22;
    return sqrt(mix(haze, surface * light, 1.0 / (1.0 + min(thickness, 0.9))));
}

// `height` runs from 0 to 1.
vec3 land_colour(float height, vec3 normal) {
    vec3 green = mix(vec3(0.16, 0.27, 0.06), vec3(0.04, 0.12, 0.04), smoothstep(0.03, 0.3, height));
    green = mix(green, vec3(0.19, 0.19, 0.09), smoothstep(0.35, 0.55, height));
    vec3 ground = mix(vec3(0.21, 0.18, 0.16), green, smoothstep(0.62, 0.82, normal.y - 0.25 * height * height));
    return mix(ground, vec3(0.78, 0.80, 0.84), smoothstep(0.66, 0.74, height + 0.35 * (normal.y - 0.8)));
}
