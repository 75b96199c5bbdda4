// Turns accumulated light into the picture.
#include "dof/tiled/quick_srgb.glsl"
uniform sampler2D source;
in vec2 pixel_centre;
out vec4 colour;

void main() {
    colour = to_picture(texelFetch(source, ivec2(pixel_centre), 0));
}
