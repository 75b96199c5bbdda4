// One bilinear fetch: a copy, or an enlargement.
uniform sampler2D source;
hoisted vec2 uv_scale;
hoisted vec2 uv_offset;
out vec4 colour;

void main() {
    colour = texture(source, gl_FragCoord.xy * uv_scale + uv_offset);
}
