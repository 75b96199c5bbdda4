// Blending needs alpha for coverage, and the picture needs it for positions. So what is blended is drawn twice: its
// colour, and then with POSITIONS defined, its position.
out vec4 result;

void blend(vec3 colour, float coverage, float position) {
#ifdef POSITIONS
    if (coverage <= 0.0 || position < 0.0) {
        discard;
    }
    result = vec4(position);
#else
    result = vec4(colour, 1.0) * coverage;
#endif
}
