// The two spheres: one plain colour each, under the one light, with a white highlight.
#include "spheres/ground.glsl"
out vec4 result;

const vec3 red = vec3(1.0, 0.0056, 0.0056); // the original's 0xff1111, as light
const vec3 blue = vec3(0.033, 0.033, 1.0);  // 0x3333ff

Hit hit_sphere(vec3 centre) {
    vec3 view = normalize(ray);
    float along = dot(centre - eye, view);
    float miss = length(eye + along * view - centre);
    float reach = along - sqrt(max(radius * radius - miss * miss, 0.0));
    float coverage = clamp((radius - miss) / max(fwidth(miss), 1e-3) + 0.5, 0.0, 1.0);
    return Hit(eye + reach * view, reach / length(ray), coverage);
}

void draw_sphere(inout vec4 pixel, bool is_red) {
    vec3 centre = is_red ? red_centre : blue_centre;
    vec3 colour = is_red ? red : blue;
    Hit hit = hit_sphere(centre);
    Material material = Material(0.025 * colour + 0.004, 0.72 * colour, vec3(0.8));
    vec3 lit = phong(material, normalize(hit.point - centre), normalize(light - hit.point), -normalize(ray));
    cover(pixel, to_srgb(min(lit, 1.0)), hit);
}

void main() {
    result = ground_over_backdrop(true);
    draw_sphere(result, !red_is_nearer());
    draw_sphere(result, red_is_nearer());
}
