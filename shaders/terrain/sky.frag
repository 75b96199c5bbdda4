// Haze at the horizon, which fades to blue above it and to slate below. `uv` is in clip space.
#include "pixels.glsl"
#include "terrain/air.glsl"
uniform mat4 from_clip;
out vec4 colour;

void main() {
    vec3 ray = (from_clip * vec4(uv, 0.0, 1.0)).xyz;
    vec3 pole = ray.y > 0.0 ? vec3(0.10, 0.28, 0.66) : vec3(0.10, 0.14, 0.21);
    float half_way = ray.y > 0.0 ? 0.18 : 0.25; // the sine of the angle at which half the haze is gone
    float clearness = abs(ray.y) / (abs(ray.y) + half_way * length(ray));
    colour = vec4(sqrt(mix(haze, pole, clearness)), 1.0);
}
