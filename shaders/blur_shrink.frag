// Averages every pixel of a square `factor` wide, four to a bilinear fetch.
// The target has an apron, where the clamped source continues past its edge.
uniform sampler2D source;
hoisted vec2 texel;
hoisted int apron;
out vec4 colour;

void main() {
    vec2 first = ((floor(gl_FragCoord.xy) - float(apron)) * float(FACTOR) + 1.0) * texel;
    vec4 sum = vec4(0.0);
    for (int y = 0; y < FACTOR; y += 2) {
        for (int x = 0; x < FACTOR; x += 2) {
            sum += texture(source, first + vec2(x, y) * texel);
        }
    }
    colour = sum * (4.0 / float(FACTOR * FACTOR));
}
