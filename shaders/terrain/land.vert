uniform vec3 centre;
uniform float scale;
uniform mat4 to_clip;
uniform vec3 eye;
uniform float half_height;
uniform float water_level;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
out vec4 sight; // from the eye; then the height from 0 to 1
out vec4 shape; // the normal; then the height above the water

void main() {
    vec3 fitted = (position - centre) * scale;
    // From far outside, distances count for less, or haze would hide it all.
    sight = vec4((fitted - eye) / max(1.0, 1.4 * length(eye)), fitted.y / half_height * 0.5 + 0.5);
    shape = vec4(vertex_normal, fitted.y - water_level);
    gl_Position = to_clip * vec4(fitted, 1.0);
}
