// The fonts of pictures and of the window.
#pragma once

#include "engine/gl/target.hpp"

#include <glm/vec2.hpp>

#include <array>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

struct ImFont;
struct ImFontAtlas;

namespace framelab {

enum class Font { small, body, title, display, code };
constexpr std::size_t font_count = 5;

/// The height of a line, before scaling.
[[nodiscard]] constexpr float line_height(Font font) {
    return std::array{14.0F, 16.0F, 18.0F, 30.0F, 16.0F}[static_cast<std::size_t>(font)];
}

/// Adds the system's file for a font, or ImGui's own font where there is none.
ImFont* add_font(ImFontAtlas& atlas, Font font, float pixels);

/// All the fonts, baked at one scale, for the canvas.
class GlyphAtlas {
public:
    /// A letter's corners in pixels: from the pen, which is at the top of the line, and in the texture.
    struct Glyph {
        glm::vec2 low;
        glm::vec2 high;
        glm::vec2 texel_low;
        glm::vec2 texel_high;
        float advance;
    };

    explicit GlyphAtlas(float scale);

    /// The glyphs of UTF-8 text, with a question mark for each that the font lacks.
    [[nodiscard]] std::vector<const Glyph*> shape(std::string_view text, Font font) const;
    [[nodiscard]] const gl::Texture& texture() const { return *texture_; }

private:
    std::array<std::unordered_map<unsigned, Glyph>, font_count> glyphs_;
    std::optional<gl::Texture> texture_;
};

} // namespace framelab
