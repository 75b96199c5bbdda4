// Glyphs lie on whole pixels, and `uv` is in texels of their atlas. Shapes have a negative one.
uniform sampler2D atlas;
in vec2 uv;
in vec4 tint;
out vec4 colour;

void main() {
    float coverage = uv.x < 0.0 ? 1.0 : texelFetch(atlas, ivec2(max(uv, 0.0)), 0).r;
    colour = vec4(tint.rgb, 1.0) * (tint.a * coverage);
}
