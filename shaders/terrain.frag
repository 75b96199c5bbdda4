// Land coloured by height and slope, or with TINTED in one colour.
// With FLAT the mesh has no normals, and each triangle is lit as a plane.
#include "terrain_air.glsl"
uniform vec3 tint;
in vec4 sight;
in vec4 shape;
out vec4 colour;

void main() {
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
#endif
    colour = vec4(lit(surface, normal, distance), 1.0);
}
