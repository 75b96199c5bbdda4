// What the ground is painted with. Colours are linear light.
const vec3 green = vec3(0.016, 0.058, 0.016); // the original's 0x224422
const vec3 chalk = vec3(0.42, 0.46, 0.40);

// The share of a pixel that a stripe covers. One that is thinner than the pixel grows faint.
float stripe(float away, float width, float per_pixel) {
    return clamp((0.5 * width - abs(away)) * per_pixel + 0.5, 0.0, min(width * per_pixel, 1.0));
}

// Stripes that are too close to tell apart merge into their mean, so that the distance does not shimmer.
float stripes(float along, float spacing, float width, float per_pixel) {
    float nearest = stripe((fract(along * (1.0 / spacing) + 0.5) - 0.5) * spacing, width, per_pixel);
    return mix(width / spacing, nearest, smoothstep(2.0, 4.0, spacing * per_pixel));
}

// A lawn with two tracks, each with a ruler along its sides and a chequered start.
vec3 ground_colour(vec2 place) {
    vec2 per_pixel = 1.0 / fwidth(place); // pixels to a unit
    float off_track = abs(abs(place.y) - 200.0);
    float on_track = stripe(off_track, 300.0, per_pixel.y);
    float hundreds = stripes(place.x, 100.0, 2.0, per_pixel.x);

    float mown = stripes(place.x + 50.0, 200.0, 100.0, per_pixel.x);
    float twenties = stripes(place.x, 20.0, 1.5, per_pixel.x);
    float weave = max(twenties, stripes(place.y + 10.0, 20.0, 1.5, per_pixel.y));
    vec3 lawn = green * (1.5 + 0.45 * mown + 0.9 * weave);
    vec3 track = vec3(0.011, 0.040, 0.022) * (1.0 + 0.45 * weave + 2.2 * hundreds);
    vec3 colour = mix(lawn, track, on_track);

    float ticks = max(twenties * stripe(off_track - 144.0, 12.0, per_pixel.y),
                      hundreds * stripe(off_track - 137.0, 26.0, per_pixel.y));
    float chequer = abs(stripes(place.x + 10.0, 40.0, 20.0, per_pixel.x) - stripes(place.y, 40.0, 20.0, per_pixel.y));
    float start = on_track * stripe(place.x + 780.0, 40.0, per_pixel.x) * chequer;
    return mix(colour, chalk, max(max(0.7 * ticks, start), stripe(off_track - 150.0, 4.0, per_pixel.y)));
}

