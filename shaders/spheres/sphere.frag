// A sphere under Phong's model. The original's has one colour and one light. At the trackside it also has a band that
// rolls, and is lit by the sky, the ground and the nearest lamps.
#include "phong.glsl"
#include "srgb.glsl"
#include "spheres/blended.glsl"
#include "spheres/rays.glsl"
uniform vec3 centre;
uniform vec3 colour; // linear light
uniform float roll;  // radians, about z
uniform vec3 lamps[4];

const vec3 ivory = vec3(0.90, 0.82, 0.62);
const vec3 lamplight = vec3(1.0, 0.72, 0.40);

Hit hit_sphere() {
    vec3 view = normalize(ray);
    float along = dot(centre - eye, view);
    float miss = length(eye + along * view - centre);
    float reach = along - sqrt(max(radius * radius - miss * miss, 0.0));
    float coverage = clamp((radius - miss) / max(fwidth(miss), 1e-3) + 0.5, 0.0, 1.0);
    return Hit(eye + reach * view, reach / length(ray), coverage);
}

// The band is a great circle, tilted so that it reads as going round a ball.
vec3 paint_at(vec3 normal) {
    float off_band = abs(dot(normal, normalize(vec3(cos(roll), -sin(roll), 0.55))));
    return mix(colour, ivory, clamp((0.11 - off_band) / max(fwidth(off_band), 1e-4) + 0.5, 0.0, 1.0));
}

vec3 shade_at_trackside(vec3 point, vec3 normal, vec3 to_eye) {
    vec3 paint = paint_at(normal);
    vec3 sky = mix(vec3(0.30, 0.24, 0.46), vec3(0.40, 0.52, 0.72), daylight);
    vec3 ground = mix(vec3(0.10, 0.10, 0.09), vec3(0.12, 0.17, 0.10), daylight);
    vec3 surroundings = mix(ground, sky, 0.5 + 0.5 * normal.y);
    // A glossy surface mirrors more of its surroundings towards its outline.
    float glancing = pow(1.0 - max(dot(normal, to_eye), 0.0), 3.0);
    vec3 ambient = surroundings * (paint + 0.025 + 0.9 * glancing);
    vec3 lit = phong(Material(ambient, 0.8 * paint, vec3(0.8)), normal, normalize(light - point), to_eye);
    for (int i = 0; i < lamps.length(); ++i) {
        vec3 to_lamp = lamps[i] - point;
        // It has faded out by the time that another lamp is nearer.
        vec3 arriving = lamplight * (1.0 - daylight) * (1.0 - smoothstep(100.0, 400.0, abs(lamps[i].x - centre.x)));
        arriving *= 1.0 / (1.0 + dot(to_lamp, to_lamp) / 160000.0);
        lit += phong(Material(vec3(0.0), 0.2 * paint * arriving, 0.75 * arriving), normal, normalize(to_lamp), to_eye);
    }
    return lit;
}

void main() {
    Hit hit = hit_sphere();
    vec3 normal = normalize(hit.point - centre);
    vec3 lit;
    if (trackside) {
        lit = shade_at_trackside(hit.point, normal, -normalize(ray));
        // Extrapolation can draw a sphere in the ground.
        hit.coverage *= clamp(hit.point.y + 51.0, 0.0, 1.0);
    } else {
        lit = phong(Material(0.025 * colour + 0.004, 0.72 * colour, vec3(0.8)), normal, normalize(light - hit.point), -normalize(ray));
    }
    blend(to_srgb(min(lit, 1.0)), hit.coverage, position_at(hit.depth));
}
