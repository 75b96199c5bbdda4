// What a band's blur carries, packed so that one fetch brings all of it.
struct Texel {
    vec4 light;       // of the band's pixels, premultiplied by their share
    float not_nearer; // the share of pixels that are in the band or behind it
};

// Sums stay in these units until they are packed again or divided by each other. With 15 bits in each 16, two packed
// texels can be added before they are unpacked.
const float full = 32767.0;
flat in float flat_headroom; // colours are divided by this while they are packed

// `sigma` is in texels; zero says that it must be looked for nearby. A negative one is a guess, for this texel alone.
ivec4 pack(Texel texel, float sigma) {
    ivec4 light = ivec4(min(texel.light + 0.5, full));
    return ivec4(light.r | light.g << 16, light.b | light.a << 16, int(texel.not_nearer * 256.0), floatBitsToInt(sigma));
}

Texel unpack(ivec3 bits) {
    return Texel(vec4(ivec4(bits.x, bits.x >> 16, bits.y, bits.y >> 16) & 0xffff), float(bits.z) * (1.0 / 256.0));
}

float sigma_of(ivec4 bits) {
    return intBitsToFloat(bits.w);
}
