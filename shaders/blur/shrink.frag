// Averages every pixel of a square `factor` wide, four to a bilinear fetch.
// The target has an apron, where the clamped source continues past its edge.
#include "pixels.glsl"
uniform sampler2D source;
uniform vec2 texel;
out vec4 colour;

void main() {
    vec4 sum = vec4(0.0);
    for (int y = 0; y < FACTOR; y += 2) {
        for (int x = 0; x < FACTOR; x += 2) {
            sum += texture(source, uv + (vec2(x, y) + 1.0 - 0.5 * float(FACTOR)) * texel);
        }
    }
    colour = sum * (4.0 / float(FACTOR * FACTOR));
}
