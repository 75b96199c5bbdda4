// Places a mesh in the world, and projects it onto the picture.
uniform mat4 model;
uniform mat4 view_projection;
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
out vec3 position;
out vec3 normal;

void main() {
    position = (model * vec4(vertex_position, 1.0)).xyz;
    normal = mat3(model) * vertex_normal;
    gl_Position = view_projection * vec4(position, 1.0);
    gl_Position.y = -gl_Position.y; // row 0 of a picture is its top
}
