// One bilinear fetch: a copy, or an enlargement.
#include "pixels.glsl"
uniform sampler2D source;
out vec4 colour;

void main() {
    colour = texture(source, uv);
}
