// Painted lines that stay smooth at any distance.

// The share of a pixel that a stripe covers. One that is thinner than the pixel grows faint.
float stripe(float away, float width, float per_pixel) {
    return clamp((0.5 * width - abs(away)) * per_pixel + 0.5, 0.0, min(width * per_pixel, 1.0));
}

// Stripes that are too close to tell apart merge into their mean, so that the distance does not shimmer.
float stripes(float along, float spacing, float width, float per_pixel) {
    float nearest = stripe((fract(along * (1.0 / spacing) + 0.5) - 0.5) * spacing, width, per_pixel);
    return mix(width / spacing, nearest, smoothstep(2.0, 4.0, spacing * per_pixel));
}

// The chequered start. `per_pixel` is the pixels to a unit, along x and along z.
float start_line(vec2 place, vec2 per_pixel) {
    float chequer = abs(stripes(place.x + 10.0, 40.0, 20.0, per_pixel.x) - stripes(place.y, 40.0, 20.0, per_pixel.y));
    return stripe(place.x + 780.0, 40.0, per_pixel.x) * chequer;
}
