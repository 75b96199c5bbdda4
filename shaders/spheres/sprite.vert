// A corner of a sprite, from src/demo/spheres/sprites.cpp.
uniform vec2 target_size;
layout(location = 0) in vec4 pixel_and_local;
layout(location = 1) in vec4 sprite_colour;
layout(location = 2) in vec2 shape_and_position;
out vec2 local;
flat out vec4 colour;
flat out int shape;
flat out float position;

void main() {
    local = pixel_and_local.zw;
    colour = sprite_colour;
    shape = int(shape_and_position.x);
    position = shape_and_position.y;
    gl_Position = vec4(pixel_and_local.xy / target_size * 2.0 - 1.0, 0.0, 1.0);
}
