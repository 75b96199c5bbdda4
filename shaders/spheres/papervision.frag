// The original's picture: a flat ground and faceted spheres, shaded on sRGB values.
#include "spheres/rays.glsl"
const vec3 green = vec3(0x22, 0x44, 0x22) / 255.0;
const vec3 red = vec3(0xff, 0x11, 0x11) / 255.0;
const vec3 blue = vec3(0x33, 0x33, 0xff) / 255.0;
const vec3 ambient = vec3(0x33) / 255.0;
uniform int facet_count;
uniform vec3 backdrop;
uniform vec4 facets[48]; // of a unit sphere: outward normal, distance from the centre
out vec4 result;

// A ray is inside a convex solid from the last plane that it enters to the first that it leaves.
// Gives the colour times the coverage of four rays through the pixel, and the nearest depth.
void draw_sphere(inout vec4 pixel, bool is_red) {
    vec3 centre = is_red ? red_centre : blue_centre;
    vec3 across = dFdx(ray);
    vec3 down = dFdy(ray);
    vec3 origin = (eye - centre) / radius;
    vec3 to_light = normalize(light - centre);
    
    int count = length(cross(origin, normalize(ray))) < 1.2 ? facet_count : 0;

    vec4 dx = vec4(-0.375, 0.125, 0.375, -0.125);
    vec4 dy = vec4(-0.125, -0.375, 0.125, 0.375);
    vec4 enter = vec4(0.0);
    vec4 leave = vec4(count == 0 ? -1.0 : 1e9);
    vec4 facet_light = vec4(0.0);
    for (int i = 0; i < count; ++i) {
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
    vec3 shaded = mix(is_red ? red : blue, ambient, sqrt(max(1.0 - facing * facing, 0.0)));
    cover(pixel, mix(ambient, shaded, lit), Hit(eye + reach * radius * ray, reach * radius, hits / 4.0));
}

void main() {
    result = vec4(backdrop, 1.0);
    cover(result, green, hit_ground());
    draw_sphere(result, !red_is_nearer());
    draw_sphere(result, red_is_nearer());
}
