// For each tile of the scene: which of 64 slots of position occur in it (x, y), and whether it has any detail (z).
uniform sampler2D scene;
uniform ivec2 last;
out ivec4 survey;

ivec2 slots = ivec2(0);
vec4 least = vec4(1.0);
vec4 most = vec4(0.0);

void look_at(ivec2 place) {
    vec4 pixel = texelFetch(scene, min(place, last), 0);
    int slot = int(pixel.a * 63.9);
    int bit = 1 << (slot & 31);
    slots |= slot < 32 ? ivec2(bit, 0) : ivec2(0, bit);
    least = min(least, pixel);
    most = max(most, pixel);
}

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * TILE;
    for (int i = 0; i < TILE * TILE; ++i) {
        look_at(first + ivec2(i % TILE, i / TILE));
    }
    // A step that falls exactly between two flat tiles is detail too.
    look_at(first + ivec2(TILE, 0));
    look_at(first + ivec2(0, TILE));
    survey = ivec4(slots, least == most ? 0 : 1, 0);
}
