#include "spheres/ground.glsl"
out vec4 result;

void main() {
    result = ground_over_backdrop(false);
}
