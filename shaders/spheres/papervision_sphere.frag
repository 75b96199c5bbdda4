// The original's sphere: faceted, and shaded on sRGB values.
#include "spheres/blended.glsl"
#include "spheres/rays.glsl"
const vec3 ambient = vec3(0x33) / 255.0;
uniform vec3 centre;
uniform vec3 colour;
uniform vec4 facets[48]; // of a unit sphere: outward normal, distance from the centre

// A ray is inside a convex solid from the last plane that it enters to the first that it leaves.
// Four rays through the pixel give its coverage.
void main() {
    vec3 across = dFdx(ray);
    vec3 down = dFdy(ray);
    vec3 origin = (eye - centre) / radius;
    vec3 to_light = normalize(light - centre);

    vec4 dx = vec4(-0.375, 0.125, 0.375, -0.125);
    vec4 dy = vec4(-0.125, -0.375, 0.125, 0.375);
    vec4 enter = vec4(0.0);
    vec4 leave = vec4(1e9);
    vec4 facet_light = vec4(0.0);
    for (int i = 0; i < facets.length(); ++i) {
        vec3 normal = facets[i].xyz;
        vec4 closing = dot(normal, ray) + dx * dot(normal, across) + dy * dot(normal, down);
        vec4 crossing = (facets[i].w - dot(normal, origin)) / mix(closing, vec4(1e-9), equal(closing, vec4(0.0)));
        bvec4 entering = lessThan(closing, vec4(0.0));
        bvec4 later = greaterThan(mix(vec4(0.0), crossing, entering), enter);
        enter = mix(enter, crossing, later);
        facet_light = mix(facet_light, vec4(dot(normal, to_light)), later);
        leave = min(leave, mix(crossing, leave, entering));
    }
    vec4 hit = vec4(lessThan(enter, leave));
    float hits = dot(hit, vec4(1.0));
    float reach = dot(hit, enter) / max(hits, 1.0);
    float facing = max(dot(normalize(origin + reach * ray), to_light), 0.0);
    float lit = dot(hit, step(0.0, facet_light)) / max(hits, 1.0);
    vec3 shaded = mix(colour, ambient, sqrt(max(1.0 - facing * facing, 0.0)));
    blend(mix(ambient, shaded, lit), hits / 4.0, position_at(max(reach * radius, 1.0)));
}
