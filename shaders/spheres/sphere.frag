// A sphere: one plain colour, under the one light, with a white highlight.
#include "phong.glsl"
#include "srgb.glsl"
#include "spheres/blended.glsl"
#include "spheres/rays.glsl"
uniform vec3 centre;
uniform vec3 colour; // linear light

Hit hit_sphere() {
    vec3 view = normalize(ray);
    float along = dot(centre - eye, view);
    float miss = length(eye + along * view - centre);
    float reach = along - sqrt(max(radius * radius - miss * miss, 0.0));
    float coverage = clamp((radius - miss) / max(fwidth(miss), 1e-3) + 0.5, 0.0, 1.0);
    return Hit(eye + reach * view, reach / length(ray), coverage);
}

void main() {
    Hit hit = hit_sphere();
    vec3 normal = normalize(hit.point - centre);
    // At the trackside the open sky adds to the ambient light, most on top.
    float ambient = trackside ? 0.14 + 0.11 * normal.y : 0.025;
    Material material = Material(ambient * colour + 0.004, 0.72 * colour, vec3(0.8));
    vec3 lit = phong(material, normal, normalize(light - hit.point), -normalize(ray));
    blend(to_srgb(min(lit, 1.0)), hit.coverage, position_at(hit.depth));
}
