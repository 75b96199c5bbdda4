#include "spheres/backdrop.glsl"
out vec4 result;

void main() {
    result = backdrop();
}
