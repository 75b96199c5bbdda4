// A picture at any scale: crisp pixels when enlarged, with a faint grid close in, and four taps when reduced.
#include "pixels.glsl"
uniform sampler2D source;
uniform sampler2D subtracted;
uniform float gain; // with any, it shows the difference of the two as heat
uniform vec3 heat[5];
uniform vec2 corner;
uniform float scale;
uniform ivec2 has_alpha; // of each: a run's picture keeps other things there
out vec4 colour;

vec4 fetch(vec2 place) {
    vec4 pixel = textureLod(source, place, 0.0);
    pixel.a = has_alpha.x == 1 ? pixel.a : 1.0;
    if (gain == 0.0) {
        return pixel;
    }
    vec4 other = textureLod(subtracted, place, 0.0);
    vec4 error = abs(pixel - vec4(other.rgb, has_alpha.y == 1 ? other.a : 1.0));
    float along = 4.0 * gain * max(max(error.r, error.g), max(error.b, error.a));
    vec3 shown = heat[0];
    for (int stop = 1; stop < 5; ++stop) {
        shown = mix(shown, heat[stop], clamp(along - float(stop - 1), 0.0, 1.0));
    }
    return vec4(shown, 1.0);
}

void main() {
    vec2 size = vec2(textureSize(source, 0));
    vec2 place = (pixel_centre - corner) / scale;
    int taps = scale < 1.0 ? 4 : 1;
    vec4 pixel = vec4(0.0);
    for (int i = 0; i < taps; ++i) {
        vec2 tap = scale < 1.0 ? place + (vec2(i & 1, i >> 1) - 0.5) * (0.5 / scale - 0.5) : floor(place) + 0.5;
        pixel += fetch(tap / size) / float(taps);
    }
    ivec2 square = ivec2(pixel_centre) >> 3;
    vec3 shown = mix(vec3(0.3 + 0.1 * float((square.x ^ square.y) & 1)), pixel.rgb, pixel.a);
    bool on_grid = scale >= 16.0 && any(lessThan(fract(place) * scale, vec2(1.0)));
    colour = vec4(on_grid ? mix(shown, vec3(0.5), 0.25) : shown, 1.0);
}
