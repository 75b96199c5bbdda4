// The scene is ray-cast: each pixel asks what its ray meets, which gives exact outlines and needs no mesh.
// The sizes are those of src/scenes/spheres/camera.hpp.
const vec2 ground_half_size = vec2(800.0, 500.0);
const vec3 light = vec3(400.0, 600.0, -400.0);
const float radius = 100.0;

uniform vec3 eye;
uniform vec2 depth_range; // of position 0 and position 1
uniform vec3 red_centre;
uniform vec3 blue_centre;
in vec3 ray;

struct Hit {
    vec3 point;
    float depth;
    float coverage; // of the pixel, for a smooth outline
};

// The level plane at `height`. A ray that rises meets it very far away.
Hit hit_plane(float height) {
    float depth = (height - eye.y) / min(ray.y, -1e-3);
    return Hit(eye + depth * ray, depth, 1.0);
}

Hit hit_ground() {
    Hit hit = hit_plane(0.0);
    vec2 pixels_inside = (ground_half_size - abs(hit.point.xz)) / max(fwidth(hit.point.xz), 1e-4);
    hit.coverage = hit.depth < 4000.0 ? clamp(min(pixels_inside.x, pixels_inside.y) + 0.5, 0.0, 1.0) : 0.0;
    return hit;
}

// Lays a surface over the pixel. One that is partly covered takes the nearer position, so that no trace of a sharp
// object is blurred with its background.
void cover(inout vec4 pixel, vec3 colour, Hit hit) {
    float position = clamp((hit.depth - depth_range.x) / (depth_range.y - depth_range.x), 0.0, 1.0);
    pixel = hit.coverage > 0.0 ? vec4(mix(pixel.rgb, colour, hit.coverage), position) : pixel;
}

bool red_is_nearer() {
    return dot(red_centre - eye, red_centre - eye) < dot(blue_centre - eye, blue_centre - eye);
}
