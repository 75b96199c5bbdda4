// One direction of a Gaussian, two taps to a bilinear fetch. The constant count lets the compiler unroll it.
uniform sampler2D source;
uniform vec2 texel;
uniform vec2 direction;
uniform vec2 centre; // of the kernel, in texels from here
uniform vec2 fetches[FETCHES]; // to either side: offset in uv, weight
out vec4 colour;

void main() {
    vec2 uv = (gl_FragCoord.xy + centre) * texel;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < FETCHES; ++i) {
        vec2 offset = fetches[i].x * direction;
        sum += fetches[i].y * (texture(source, uv - offset) + texture(source, uv + offset));
    }
    colour = sum;
}
