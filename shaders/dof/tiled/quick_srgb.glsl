// The sRGB curve as minimax polynomials, within 0.06 of an 8-bit level, so a round trip changes no pixel.
// On a software renderer they cost a fraction of pow(), and of an sRGB texture.

vec3 to_linear(vec3 c) {
    vec3 curve = 0.00104621 + c * (0.0284054 + c * (0.56036608 + c * (0.52651983 - c * 0.11679455)));
    vec3 excess = max(c - 1.0, 0.0); // This keeps highlights within 2%, up to eight times white.
    curve += 0.3 * excess * excess * excess;
    return mix(curve, c * (1.0 / 12.92), lessThan(c, vec3(0.04045)));
}

vec3 to_srgb(vec3 light) {
    vec3 q = sqrt(sqrt(max(light, 0.0)));
    vec3 curve = -0.0646111 + q * (0.19613295 + q * (1.12268815 + q * (-0.33550751 + q * 0.08133183)));
    return mix(curve, light * 12.92, lessThan(light, vec3(0.0031308)));
}

// From premultiplied light. Dividing by alpha fills what no layer covered from those that came near.
vec4 to_picture(vec4 light) {
    return vec4(to_srgb(light.rgb * (1.0 / max(light.a, 1e-6))), 1.0);
}
