// Turns an 8-bit sRGB layer into premultiplied values: of linear light, or for Flash's kernel of sRGB.
#include "pixels.glsl"
#include "srgb.glsl"
uniform sampler2D source;
uniform bool premultiplied;
uniform bool linear;
out vec4 colour;

void main() {
    vec4 pixel = texelFetch(source, ivec2(pixel_centre), 0);
    vec3 straight = premultiplied ? min(pixel.rgb / max(pixel.a, 1e-6), 1.0) : pixel.rgb;
    colour = vec4(linear ? to_linear(straight) : straight, 1.0) * pixel.a;
}
