// Gives each pixel its ray from the eye, one unit of view depth long.
uniform vec2 target_size;
uniform mat3 rays;
layout(location = 0) in vec2 vertex;
out vec3 ray;

void main() {
    ray = rays * vec3(vertex, 1.0);
    gl_Position = vec4(vertex / target_size * 2.0 - 1.0, 0.0, 1.0);
}
