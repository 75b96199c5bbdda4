// What the land and the sky share. Colours are in a space of gamma 2, where a square root gives the pixel.
const vec3 haze = vec3(0.62, 0.70, 0.80);
