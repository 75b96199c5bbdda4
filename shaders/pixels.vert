// Takes corners in pixels of the target. Fragment shaders go by gl_FragCoord.
uniform vec2 target_size;
layout(location = 0) in vec2 vertex;

void main() {
    hoist();
    gl_Position = vec4(vertex / target_size * 2.0 - 1.0, 0.0, 1.0);
}
