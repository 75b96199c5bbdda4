// Takes corners in pixels of the target. Fragment shaders go by gl_FragCoord.
uniform vec2 target_size;
layout(location = 0) in vec2 corner;

void main() {
    gl_Position = vec4(corner / target_size * 2.0 - 1.0, 0.0, 1.0);
}
