// The blur law of src/demo/dof/blur_law.hpp. Positions and the focus run from 0, nearest, to 1.
uniform float focus;
uniform float max_blur;  // the width of the widest blur, as a box at 480 rows
uniform float row_scale; // the picture's rows over 480

// The Gaussian that spreads light as far as that box: negative in front of the focus.
float signed_sigma(float position) {
    float box = (position - focus) * max_blur;
    return sign(box) * sqrt(max(box * box - 1.0, 0.0) / 12.0) * row_scale;
}
