// Lays one layer over those behind it, keeping the position of the nearest that shows in alpha.
// The last one also encodes the colour, which gives what the post-pass takes.
#include "pixels.glsl"
#include "srgb.glsl"
uniform sampler2D behind;
uniform sampler2D layer;
uniform float position;
uniform bool last;
out vec4 colour;

void main() {
    vec4 back = texelFetch(behind, ivec2(pixel_centre), 0);
    vec4 front = texelFetch(layer, ivec2(pixel_centre), 0);
    vec3 light = front.rgb + (1.0 - front.a) * back.rgb;
    // Even a faint edge counts as the nearer layer, or its colour would be blurred into a halo.
    colour = vec4(last ? to_srgb(light) : light, front.a > 0.04 ? position : back.a);
}
