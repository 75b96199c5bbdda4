// What a band's blur carries, packed so that one fetch brings all of it.
struct Texel {
    vec4 light;       // of the band's pixels, premultiplied by their share
    float not_nearer; // the share of pixels that are in the band or behind it
};

// Sums stay in units of 1/65535 until they are packed again or divided by each other.
const float full = 65535.0;

// `sigma` is in texels; zero says that no pixel of the band is here.
ivec4 pack(Texel texel, float sigma) {
    ivec4 light = ivec4(min(texel.light + 0.5, full));
    return ivec4(light.r | light.g << 16, light.b | light.a << 16, floatBitsToInt(vec2(texel.not_nearer, sigma)));
}

Texel unpack(ivec4 bits) {
    return Texel(vec4(ivec4(bits.x, bits.x >> 16, bits.y, bits.y >> 16) & 0xffff), intBitsToFloat(bits.z));
}

float sigma_of(ivec4 bits) {
    return intBitsToFloat(bits.w);
}
