// Downsamples by `factor`. The box has soft ends, so that a moving edge does not shimmer: for 2, it is 1 3 3 1.
const int factor = FACTOR; // a constant, so that the loops can be unrolled

vec4 texel_at(ivec2 place); // what is downsampled

vec4 downsample(ivec2 source_size) {
    int side = factor > 1 ? factor + 2 : 1;
    vec2 middle = pixel_centre * float(factor);
    ivec2 first = ivec2(pixel_centre) * factor - (side - factor) / 2;
    vec4 sum = vec4(0.0);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            ivec2 place = first + ivec2(x, y);
            vec2 weights = min(0.5 + 0.25 * float(factor) - 0.5 * abs(vec2(place) + 0.5 - middle), 1.0);
            sum += (factor > 1 ? weights.x * weights.y : 1.0) * texel_at(clamp(place, ivec2(0), source_size - 1));
        }
    }
    return sum / float(factor * factor);
}
