// The ground, lit by Phong's model.
#include "phong.glsl"
#include "srgb.glsl"
#include "spheres/rays.glsl"

// `unshadowed` is how much of the light reaches the point, and how much of the sky.
vec3 shade_ground(vec3 point, vec3 colour, vec2 unshadowed) {
    Material material = Material(0.34 * unshadowed.y * colour, 1.15 * unshadowed.x * colour, vec3(0.016 * unshadowed.x));
    return phong(material, vec3(0.0, 1.0, 0.0), normalize(light - point), -normalize(ray));
}
