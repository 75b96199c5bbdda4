// For each tile of the scene: which of 64 slots of position occur in it (x, y), whether it has any detail (z), and
// 1 + the slot of a highlight (w).
uniform sampler2D scene;
in vec2 pixel_centre;
flat in ivec2 flat_last;
out ivec4 survey;

// A blur leaves a gentle gradient as it is, so colours this close are no detail. Any change of position is.
const vec4 faint = vec4(2.5, 2.5, 2.5, 0.5) / 255.0;

ivec2 slots = ivec2(0);
vec4 first_pixel;
bool detail = false;
int highlight = 0;

void look_at(ivec2 place) {
    vec4 pixel = texelFetch(scene, place, 0);
    int slot = int(pixel.a * 255.0 + 0.5) >> 2;
    int bit = 1 << (slot & 31);
    slots |= slot < 32 ? ivec2(bit, 0) : ivec2(0, bit);
    highlight = pixel.g > 1.0 ? slot + 1 : highlight;
    detail = detail || any(greaterThan(abs(pixel - first_pixel), faint));
}

void main() {
    ivec2 last = flat_last;
    ivec2 first = ivec2(pixel_centre) * TILE;
    first_pixel = texelFetch(scene, first, 0);
    // Two loops, because a short one is unrolled, and a long one is not.
    for (int y = first.y; y <= min(first.y + TILE - 1, last.y); ++y) {
        for (int x = 0; x < TILE; ++x) {
            look_at(ivec2(min(first.x + x, last.x), y));
        }
    }
    // A step that falls exactly between two flat tiles is detail too.
    look_at(min(first + ivec2(TILE, 0), last));
    look_at(min(first + ivec2(0, TILE), last));
    survey = ivec4(slots, detail ? 1 : 0, highlight);
}
