// Puts the sky behind the land, which is premultiplied. `uv` is in clip space.
#include "pixels.glsl"
#include "terrain/air.glsl"
uniform sampler2D land;
uniform mat4 from_clip;
out vec4 colour;

void main() {
    vec3 view = normalize((from_clip * vec4(uv, 0.0, 1.0)).xyz);
    float above = max(view.y, 0.0);
    float below = max(-view.y, 0.0);
    vec3 sky = mix(haze, vec3(0.10, 0.28, 0.66), above / (above + 0.18));
    sky = mix(sky, vec3(0.10, 0.14, 0.21), below / (below + 0.25));
    vec4 front = texelFetch(land, ivec2(pixel_centre), 0);
    colour = vec4(front.rgb + (1.0 - front.a) * sqrt(sky), 1.0);
}
