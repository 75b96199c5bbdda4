// Where a fragment is. Under Mesa gl_FragCoord reads a uniform to flip y, which costs a fifth of a plain copy.
// Only for rectangles, which Device::fill cuts to the target: Mesa 22 gets these wrong in a triangle that it clips.
noperspective in vec2 pixel_centre;
noperspective in vec2 uv; // pixel_centre * uv_scale + uv_offset
