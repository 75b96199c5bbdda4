// The simplest depth of field: a pixel is sharp at the focus, and turns into the blurred picture away from it.
#include "pixels.glsl"
uniform sampler2D sharp; // its alpha is each pixel's distance
uniform sampler2D blurred;
uniform float focus;
out vec4 result;

void main() {
    vec4 pixel = texture(sharp, uv);
    float blur = min(2.5 * abs(pixel.a - focus), 1.0);
    result = vec4(mix(pixel.rgb, texture(blurred, uv).rgb, blur), 1.0);
}
