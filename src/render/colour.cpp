#include "render/colour.hpp"

#include "image/image.hpp"

#include <glm/glm.hpp>

namespace framelab {

glm::vec3 Colour::linear() const {
    const glm::vec3 value = srgb();
    return {srgb_to_linear(value.r), srgb_to_linear(value.g), srgb_to_linear(value.b)};
}

std::uint32_t Colour::packed() const {
    return glm::packUnorm4x8(srgba());
}

Colour mix(Colour from, Colour to, float share) {
    const glm::vec4 mixed = glm::mix(from.srgba(), to.srgba(), glm::clamp(share, 0.0F, 1.0F));
    return {glm::packUnorm4x8({mixed.b, mixed.g, mixed.r, 0}), mixed.a};
}

} // namespace framelab
