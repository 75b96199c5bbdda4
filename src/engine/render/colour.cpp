#include "engine/render/colour.hpp"

#include "engine/image/image.hpp"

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
    const float clamped = glm::clamp(share, 0.0F, 1.0F);
    const auto mixed_in = [&](Theme theme) {
        const glm::vec3 mixed = glm::mix(from.in(theme).srgb(), to.in(theme).srgb(), clamped);
        return glm::packUnorm4x8({mixed.b, mixed.g, mixed.r, 0});
    };
    return {mixed_in(Theme::dark), mixed_in(Theme::light), glm::mix(from.alpha, to.alpha, clamped)};
}

} // namespace framelab
