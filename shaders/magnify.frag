// A picture at any scale: crisp pixels when enlarged, with a faint grid close in, and four taps when reduced.
#include "pixels.glsl"
uniform sampler2D source;
hoisted vec2 corner;
hoisted float scale;
uniform bool has_alpha;
out vec4 colour;

void main() {
    vec2 size = vec2(textureSize(source, 0));
    vec2 place = (pixel_centre - corner) / scale;
    int taps = scale < 1.0 ? 4 : 1;
    vec4 pixel = vec4(0.0);
    for (int i = 0; i < taps; ++i) {
        vec2 tap = scale < 1.0 ? place + (vec2(i & 1, i >> 1) - 0.5) * (0.5 / scale - 0.5) : floor(place) + 0.5;
        pixel += textureLod(source, tap / size, 0.0) / float(taps);
    }
    ivec2 square = ivec2(pixel_centre) >> 3;
    vec3 shown = has_alpha ? mix(vec3(0.3 + 0.1 * float((square.x ^ square.y) & 1)), pixel.rgb, pixel.a) : pixel.rgb;
    bool on_grid = scale >= 16.0 && any(lessThan(fract(place) * scale, vec2(1.0)));
    colour = vec4(on_grid ? mix(shown, vec3(0.5), 0.25) : shown, 1.0);
}
