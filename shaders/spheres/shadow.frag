// One sphere's shadow, as black that is blended over the ground.
#include "spheres/ground.glsl"
uniform vec3 centre;
out vec4 result;

const float spread = 0.09; // how fast the shadow's edge softens with distance

// How much of the light the sphere lets past, and how much of the sky.
vec2 unshadowed(vec3 point) {
    vec3 to_centre = centre - point;
    float along = max(dot(to_centre, normalize(light - point)), 0.0);
    float miss = sqrt(max(dot(to_centre, to_centre) - along * along, 0.0));
    // The sky is hidden most where the sphere touches the ground, which gives the contact shadow.
    float open = smoothstep((trackside ? 0.3 : 0.8) * radius, 1.6 * radius, length(to_centre.xz));
    float touching = 1.0 / (1.0 + max(centre.y - 50.0, 0.0) / radius); // less in a jump
    float hidden = (1.0 - open) * (1.0 - open) * touching;
    // At the trackside, the lamps around it keep the shadow from going black.
    float passing = mix(trackside ? 0.25 * open : 0.0, 1.0, smoothstep(-1.0, 1.0, (miss - radius) / (2.0 + along * spread)));
    return vec2(trackside ? passing * (1.0 - hidden) : passing, 1.0 - 0.95 * hidden);
}

void main() {
    Hit ground = hit_ground();
    const vec3 grass = vec3(0.08);
    float shaded = shade_ground(ground.point, grass, unshadowed(ground.point)).g;
    float open = shade_ground(ground.point, grass, vec2(1.0)).g;
    // The picture is sRGB, where a share of the light is about that share's square root.
    result = vec4(0.0, 0.0, 0.0, ground.coverage * (1.0 - sqrt((shaded + 1e-6) / (open + 1e-6))));
}
