// Land coloured by height and slope. With FLAT the mesh has no normals, and each triangle is lit as a plane.
#include "terrain_air.glsl"
uniform vec3 eye;
uniform float half_height;
uniform float water_level;
uniform vec4 tint; // replaces the land's colour by its alpha
in vec3 fitted;
#ifndef FLAT
in vec3 smooth_normal;
#endif
out vec4 colour;

void main() {
#ifdef FLAT
    vec3 normal = normalize(cross(normalize(dFdy(fitted)), normalize(dFdx(fitted))));
    normal = faceforward(normal, fitted - eye, normal);
#else
    vec3 normal = normalize(smooth_normal);
#endif
    float distance = length(fitted - eye);
    float wet = 1.0 - smoothstep(0.0004, 0.0016, fitted.y - water_level);
    float glancing = 1.0 - abs(fitted.y - eye.y) / distance;
    vec3 water = mix(vec3(0.02, 0.12, 0.20), vec3(0.16, 0.34, 0.52), glancing * glancing * glancing);
    vec3 surface = mix(land_colour(fitted.y / half_height * 0.5 + 0.5, normal), water, wet);
    colour = vec4(lit(mix(surface, tint.rgb, tint.a), normal, distance), 1.0);
}
