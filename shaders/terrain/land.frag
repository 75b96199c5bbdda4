// Land coloured by height and slope, or with TINTED in one colour.
// With FLAT the mesh has no normals, and each triangle is lit as a plane.
#include "phong.glsl"
#include "terrain/air.glsl"
uniform vec3 tint;
in vec4 sight;
in vec4 shape;
out vec4 colour;

const vec3 to_sun = vec3(-0.633, 0.575, 0.518);
const vec3 sunlight = vec3(1.45, 1.28, 1.05);
const vec3 skylight = vec3(0.20, 0.26, 0.40);

// `height` runs from 0 to 1.
vec3 land_colour(float height, vec3 normal) {
    vec3 green = mix(vec3(0.16, 0.27, 0.06), vec3(0.04, 0.12, 0.04), smoothstep(0.03, 0.3, height));
    green = mix(green, vec3(0.19, 0.19, 0.09), smoothstep(0.35, 0.55, height));
    vec3 ground = mix(vec3(0.21, 0.18, 0.16), green, smoothstep(0.62, 0.82, normal.y - 0.25 * height * height));
    return mix(ground, vec3(0.78, 0.80, 0.84), smoothstep(0.66, 0.74, height + 0.35 * (normal.y - 0.8)));
}

void main() {
    float gloss = 0.03;
#ifdef FLAT
    vec3 normal = normalize(cross(normalize(dFdy(sight.xyz)), normalize(dFdx(sight.xyz))));
    normal = faceforward(normal, sight.xyz, normal);
#else
    vec3 normal = normalize(shape.xyz);
#endif
    float distance = length(sight.xyz);
#ifdef TINTED
    vec3 surface = tint;
#else
    float glancing = 1.0 - abs(sight.y) / distance;
    vec3 water = mix(vec3(0.02, 0.12, 0.20), vec3(0.16, 0.34, 0.52), glancing * glancing * glancing);
    float dry = smoothstep(-0.0005, 0.0003, shape.w);
    vec3 surface = mix(water, land_colour(sight.w, normal), dry);
    normal = mix(vec3(0.0, 1.0, 0.0), normal, dry);
    gloss = mix(0.5, gloss, dry);
#endif
    Material material = Material(surface * skylight * (0.6 + 0.4 * normal.y), surface * sunlight, gloss * sunlight);
    vec3 light = phong(material, normal, to_sun, -sight.xyz / distance);
    light = min(light, 0.55 + 0.3 * light); // Sunlit snow would be clipped to flat white.
    float clearness = 1.0 / (1.0 + min(distance * distance * 0.22, 0.9));
    colour = vec4(sqrt(mix(haze, light, clearness)), 1.0);
}
