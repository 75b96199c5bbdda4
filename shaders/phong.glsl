// Phong's model, which lights the ground, the spheres and the terrain. Colours are linear light.

// The panel's sliders, so that each term can be seen alone.
uniform float ambient_scale;
uniform float diffuse_scale;
uniform float specular_scale;
uniform float shininess;

// What a surface gives back of each kind of light.
struct Material {
    vec3 ambient;
    vec3 diffuse;
    vec3 specular;
};

// All directions are unit vectors that point away from the surface.
vec3 phong(Material material, vec3 normal, vec3 to_light, vec3 to_eye) {
    // Light that has bounced around comes from everywhere, so no direction matters.
    float ambient = 1.0;

    // A beam that meets the surface at a slant is spread thinner, by the cosine of its angle.
    float diffuse = max(dot(normal, to_light), 0.0);

    // A glossy surface is a rough mirror: it is brightest where the light's reflection meets the eye.
    vec3 reflection = reflect(-to_light, normal);
    float specular = pow(max(dot(reflection, to_eye), 0.0), shininess);

    return ambient_scale * ambient * material.ambient +
           diffuse_scale * diffuse * material.diffuse +
           specular_scale * specular * material.specular;
}
