// The blur law of src/focus/blur_law.hpp. σ is negative in front of the focus.
hoisted float focus;
hoisted float max_blur;
hoisted float row_scale;

float signed_sigma(float position) {
    float box = (position - focus) * max_blur;
    float sigma = sqrt(max(box * box - 1.0, 0.0) * (1.0 / 12.0)) * row_scale;
    return box < 0.0 ? -sigma : sigma;
}
