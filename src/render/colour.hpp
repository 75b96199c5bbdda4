#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>

namespace framelab {

/// sRGB, as 0xRRGGBB, with straight alpha.
struct Colour {
    std::uint32_t rgb = 0;
    float alpha = 1;

    [[nodiscard]] constexpr Colour faded(float share) const { return {rgb, alpha * share}; }
    [[nodiscard]] glm::vec3 srgb() const { return glm::vec3(rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff) / 255.0F; }
    [[nodiscard]] glm::vec4 srgba() const { return {srgb(), alpha}; }
    [[nodiscard]] glm::vec3 linear() const;
    /// Red in the lowest byte, as vertices and ImGui take it.
    [[nodiscard]] std::uint32_t packed() const;
};

[[nodiscard]] Colour mix(Colour from, Colour to, float share);

/// One meaning has one colour, in every scene and in the panel.
namespace palette {

constexpr Colour backdrop{0x0e1118};
constexpr Colour card{0x181d28};
constexpr Colour line{0x323a4b};
constexpr Colour text{0xe8ecf4};
constexpr Colour muted{0x9aa5b8};
constexpr Colour naive{0xff6b61};   ///< depends on the frame rate
constexpr Colour correct{0x74a4ff}; ///< does not
constexpr Colour third{0x4fd6c0};   ///< a third way beside those two
constexpr Colour exact{0xffffff};
constexpr Colour notice{0xffc24d}; ///< the focus, a fault, a setting that differs

} // namespace palette
} // namespace framelab
