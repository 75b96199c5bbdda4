// The stage is ray-cast, which gives exact outlines with analytic smooth edges and needs no depth buffer.
// With SPHERES a shader also draws the spheres, whole and over the ground, the farther one first.
hoisted vec3 eye;
hoisted mat3 rays; // from (pixel, 1) to a ray of unit view depth
hoisted vec2 depth_range;
hoisted vec3 light;
hoisted vec2 ground_half_size;
hoisted vec3 ground_colour;
hoisted vec3 backdrop;
hoisted vec3 ambient;
hoisted float radius;
hoisted vec3 centres[2];
hoisted vec3 colours[2];

struct Ground {
    vec3 point;
    float depth;
    vec2 pixels_per_unit; // along x and z
    float inside;         // in pixels from the edge
};

Ground hit_ground(vec3 ray) {
    float fall = 1.0 / min(ray.y, -1e-4);
    float depth = -eye.y * fall;
    vec3 point = eye + depth * ray;
    // The derivatives of the hit point by the pixel's x and y.
    vec2 across = rays[0].xz - ray.xz * (rays[0].y * fall);
    vec2 down = rays[1].xz - ray.xz * (rays[1].y * fall);
    vec2 pixels_per_unit = inversesqrt((across * across + down * down) * (depth * depth));
    vec2 inside = (ground_half_size - abs(point.xz)) * pixels_per_unit;
    return Ground(point, depth, pixels_per_unit, min(inside.x, inside.y));
}

float position_at(float depth) {
    return clamp((depth - depth_range.x) / (depth_range.y - depth_range.x), 0.0, 1.0);
}

// A pixel that is partly covered takes the nearer position, so no trace of a sharp object is blurred with its background.
void cover(inout vec4 pixel, vec3 colour, float depth, float coverage) {
    pixel = vec4(mix(pixel.rgb, colour, coverage), coverage > 0.0 ? position_at(depth) : pixel.a);
}
