// Turns accumulated light into a picture.
#include "pixels.glsl"
#include "srgb.glsl"
uniform sampler2D source;
out vec4 colour;

void main() {
    colour = to_picture(texelFetch(source, ivec2(pixel_centre), 0));
}
