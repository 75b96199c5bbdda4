// Where a fragment is. Under Mesa gl_FragCoord reads a uniform to flip y, which costs a fifth of a plain copy.
noperspective in vec2 pixel_centre;
noperspective in vec2 uv; // pixel_centre * uv_scale + uv_offset
