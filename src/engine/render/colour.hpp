#pragma once

#include "engine/core/theme.hpp"

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cstdint>

namespace framelab {

/// sRGB, as 0xRRGGBB, with straight alpha. One of the palette is another colour in the light theme.
struct Colour {
    std::uint32_t rgb = 0;
    std::uint32_t light_rgb = rgb;
    float alpha = 1;

    bool operator==(const Colour&) const = default;

    [[nodiscard]] constexpr Colour faded(float share) const { return {rgb, light_rgb, alpha * share}; }
    [[nodiscard]] constexpr Colour in(Theme theme) const {
        return {theme == Theme::light ? light_rgb : rgb, theme == Theme::light ? light_rgb : rgb, alpha};
    }
    [[nodiscard]] glm::vec3 srgb() const { return glm::vec3(rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff) / 255.0F; }
    [[nodiscard]] glm::vec4 srgba() const { return {srgb(), alpha}; }
    [[nodiscard]] glm::vec3 linear() const;
    /// Red in the lowest byte, as vertices and ImGui take it.
    [[nodiscard]] std::uint32_t packed() const;
};

[[nodiscard]] Colour mix(Colour from, Colour to, float share);

/// One meaning has one colour, in every scene and in the panel.
namespace palette {

constexpr Colour backdrop{0x0e1118, 0xe9edf3};
constexpr Colour card{0x181d28, 0xffffff};
constexpr Colour line{0x323a4b, 0xc5ccd9};
constexpr Colour text{0xe8ecf4, 0x161b26};
constexpr Colour muted{0x9aa5b8, 0x556074};
constexpr Colour naive{0xff6b61, 0xd0281e};   ///< depends on the frame rate
constexpr Colour correct{0x74a4ff, 0x1f5bd0}; ///< does not
constexpr Colour third{0x4fd6c0, 0x08806e};   ///< a third way beside those two
constexpr Colour exact{0xffffff, 0x000000};
constexpr Colour notice{0xffc24d, 0xa96400}; ///< the focus, a fault, a setting that differs

/// The colours of a plot's lines, which repeat.
[[nodiscard]] constexpr Colour series(std::size_t index) {
    constexpr std::array all{naive, correct, third, notice, Colour{0xc99bff, 0x7a3fd0}, Colour{0xa3d95f, 0x4a8010}};
    return all[index % all.size()];
}

} // namespace palette
} // namespace framelab
