// Takes some of the scene's pixels out, premultiplied, and shrinks them by `factor`.
#include "pixels.glsl"
uniform sampler2D scene; // light, and signed sigma
uniform int factor;
uniform vec2 enter; // the sigmas between which a pixel comes to be taken,
uniform vec2 leave; // and those between which it is left to the bands behind
out vec4 result;

// By variance, since a mix of two blurs has the mix of their variances.
float ramp(vec2 between, float sigma) {
    vec2 variances = between * abs(between);
    return clamp((sigma * abs(sigma) - variances.x) / (variances.y - variances.x), 0.0, 1.0);
}

void main() {
    ivec2 first = ivec2(pixel_centre) * factor;
    ivec2 last = textureSize(scene, 0) - 1;
    vec4 sum = vec4(0.0);
    for (int y = 0; y < factor; ++y) {
        for (int x = 0; x < factor; ++x) {
            vec4 pixel = texelFetch(scene, min(first + ivec2(x, y), last), 0);
            sum += vec4(pixel.rgb, 1.0) * (ramp(enter, pixel.a) - ramp(leave, pixel.a));
        }
    }
    result = sum / float(factor * factor);
}
