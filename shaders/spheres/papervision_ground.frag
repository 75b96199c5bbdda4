// The original's ground: one flat colour.
#include "spheres/rays.glsl"
uniform vec3 backdrop;
out vec4 result;

void main() {
    result = vec4(backdrop, 1.0);
    cover(result, vec3(0x22, 0x44, 0x22) / 255.0, hit_ground());
}
