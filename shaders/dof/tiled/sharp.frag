// The band that is in focus, which keeps its pixels.
#include "dof/tiled/band.glsl"
uniform sampler2D scene;
in vec2 pixel_centre;
out vec4 colour;

void main() {
    vec4 pixel = texelFetch(scene, ivec2(pixel_centre), 0);
    vec2 share = membership(signed_sigma(pixel.a));
    // A pixel that passes into the foreground fades out, or it would pop when the last of it went.
    colour = vec4(to_linear(pixel.rgb), 1.0) * (share.x / max(share.y, 0.75));
}
