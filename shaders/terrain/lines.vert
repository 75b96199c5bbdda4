uniform mat4 to_clip;
layout(location = 0) in vec3 position;

void main() {
    gl_Position = to_clip * vec4(position, 1.0);
}
