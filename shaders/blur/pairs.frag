// One direction of a Gaussian, two taps to a bilinear fetch. The constant count lets the compiler unroll it.
#include "pixels.glsl"
uniform sampler2D source;
uniform vec3 fetches[FETCHES]; // offset in uv, weight
out vec4 colour;

void main() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < FETCHES; ++i) {
        sum += fetches[i].z * texture(source, uv + fetches[i].xy);
    }
    colour = sum;
}
