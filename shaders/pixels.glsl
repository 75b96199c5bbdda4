// Where a fragment is, from pixels.vert. Row 0 is the top.
in vec2 pixel_centre;
in vec2 uv; // pixel_centre * uv_scale + uv_offset
