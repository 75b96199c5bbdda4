// A box, a disc, a soft glow, or a triangle that points up.
#include "spheres/blended.glsl"
in vec2 local; // from -1 to 1 across the shape
flat in vec4 colour;
flat in int shape;
flat in float position;

void main() {
    vec2 per_pixel = 1.0 / fwidth(local);
    // A box that is thinner than a pixel grows faint.
    vec2 box = clamp((1.0 - abs(local)) * per_pixel + 0.5, vec2(0.0), min(2.0 * per_pixel, 1.0));
    float inside = 1.0 - length(local);
    float disc = clamp(inside * per_pixel.x + 0.5, 0.0, 1.0);
    float glow = inside > 0.0 ? inside * inside : 0.0;
    float within_sides = (1.0 - local.y) / 2.0 - abs(local.x);
    float triangle = box.y * clamp(within_sides / length(vec2(1.0, 0.5) / per_pixel) + 0.5, 0.0, 1.0);
    blend(colour.rgb, colour.a * vec4(box.x * box.y, disc, glow, triangle)[shape], position);
}
