// Lights one pixel of a mesh. Alpha holds its distance, from 0 (near) to 1 (far), for the depth of field.
#include "phong.glsl"
#include "srgb.glsl"
const vec3 light = vec3(400.0, 650.0, 400.0);
uniform vec3 eye;
uniform vec3 colour;
uniform bool is_ground;
in vec3 position;
in vec3 normal;
out vec4 result;

void main() {
    // The ground is chequered, so that its blur can be seen.
    float square = is_ground ? mod(floor(position.x / 200.0) + floor(position.z / 200.0), 2.0) : 0.0;
    vec3 paint = colour * (1.0 - 0.5 * square);
    Material material = Material(0.15 * paint, 0.75 * paint, vec3(is_ground ? 0.02 : 0.8));
    vec3 lit = phong(material, normalize(normal), normalize(light - position), normalize(eye - position));
    result = vec4(to_srgb(min(lit, 1.0)), smoothstep(1700.0, 3500.0, eye.z - position.z));
}
