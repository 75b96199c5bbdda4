// The original's picture: a flat ground and faceted spheres, shaded on sRGB values.
#include "spheres_stage.glsl"
const int facet_count = 48;
uniform vec4 facets[facet_count]; // of a unit sphere: outward normal, distance from the centre
out vec4 result;

// A ray is inside a convex solid from the last plane that it enters to the first that it leaves.
// Gives the colour times the coverage of four rays through the pixel, and the nearest depth.
void draw_sphere(inout vec4 pixel, vec3 centre, vec3 colour) {
    vec3 origin = (eye - centre) / radius;
    vec3 to_light = normalize(light - centre);
    vec3 middle = rays * vec3(gl_FragCoord.xy, 1.0);
    int count = length(cross(origin, normalize(middle))) < 1.2 ? facet_count : 0;

    vec4 dx = vec4(-0.375, 0.125, 0.375, -0.125);
    vec4 dy = vec4(-0.125, -0.375, 0.125, 0.375);
    vec4 enter = vec4(0.0);
    vec4 leave = vec4(count == 0 ? -1.0 : 1e9);
    vec4 facet_light = vec4(0.0);
    for (int i = 0; i < count; ++i) {
        vec3 normal = facets[i].xyz;
        vec4 closing = dot(normal, middle) + dx * dot(normal, rays[0]) + dy * dot(normal, rays[1]);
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
    float facing = max(dot(normalize(origin + reach * middle), to_light), 0.0);
    float lit = dot(hit, step(0.0, facet_light)) / max(hits, 1.0);
    vec3 shaded = mix(colour, ambient, sqrt(max(1.0 - facing * facing, 0.0)));
    cover(pixel, mix(ambient, shaded, lit), reach * radius, hits / 4.0);
}

void main() {
    Ground ground = hit_ground(rays * vec3(gl_FragCoord.xy, 1.0));
    result = vec4(backdrop, 1.0);
    cover(result, ground_colour, ground.depth, clamp(ground.inside + 0.5, 0.0, 1.0));
#ifdef SPHERES
    draw_sphere(result, centres[0], colours[0]);
    draw_sphere(result, centres[1], colours[1]);
#endif
}
