// Two levels of a focus stack. They differ so little that sRGB values can be mixed as they are.
#include "pixels.glsl"
uniform sampler2D first;
uniform sampler2D second;
uniform float share;
out vec4 colour;

void main() {
    colour = mix(texelFetch(first, ivec2(pixel_centre), 0), texelFetch(second, ivec2(pixel_centre), 0), share);
}
