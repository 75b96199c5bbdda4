// The scene is ray-cast: each pixel asks what its ray meets, which gives exact outlines and needs no mesh.
// The sizes are those of src/demo/spheres/camera.hpp.
const vec2 ground_half_size = vec2(800.0, 500.0);
const float horizon = 2500.0;
const vec3 light = vec3(400.0, 600.0, -400.0);
const float radius = 100.0;

uniform vec3 eye;
uniform vec2 heading; // which way the camera looks, over the ground
uniform vec3 depth_law;
uniform bool trackside;
uniform float daylight; // 1 in the light theme
in vec3 ray;

struct Hit {
    vec3 point;
    float depth;
    float coverage; // of the pixel, for a smooth outline
};

// Where a view depth lies in the range of the focus, from 0 to 1.
float position_at(float depth) {
    return clamp(dot(depth_law, vec3(1.0, depth, 1.0 / depth)), 0.0, 1.0);
}

// The level plane at `height`. A ray that rises meets it very far away.
Hit hit_plane(float height) {
    float depth = (height - eye.y) / min(ray.y, -1e-3);
    return Hit(eye + depth * ray, depth, 1.0);
}

// The field up to its horizon, or the original's rectangle.
Hit hit_ground() {
    Hit hit = hit_plane(trackside ? -50.0 : 0.0);
    vec2 inside = trackside ? vec2(horizon - dot(hit.point.xz, heading)) : ground_half_size - abs(hit.point.xz);
    vec2 pixels_inside = inside / max(fwidth(inside), 1e-4);
    hit.coverage = hit.depth < 9000.0 ? clamp(min(pixels_inside.x, pixels_inside.y) + 0.5, 0.0, 1.0) : 0.0;
    return hit;
}

// Lays a surface over a pixel of sRGB colour and position. One that is partly covered takes the nearer position, so
// that no trace of a sharp object is blurred with its background.
void cover(inout vec4 pixel, vec3 colour, Hit hit) {
    pixel = hit.coverage > 0.0 ? vec4(mix(pixel.rgb, colour, hit.coverage), position_at(hit.depth)) : pixel;
}
