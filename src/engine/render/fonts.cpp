#include "engine/render/fonts.hpp"

#include "engine/platform/font_data.hpp"
#include "engine/render/imgui_compat.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

namespace framelab {
namespace {

// Pairs of first and last: Latin, Δ, σ, punctuation, arrows, minus; then, for file names, captions and code, more
// Latin, Greek, Cyrillic and mathematics. packaging/cross.sh lists the same.
constexpr std::array<ImWchar, 15> short_ranges{0x20,   0x7e,   0xb0,   0xd7,   0x394,  0x394,  0x3c3, 0x3c3,
                                               0x2013, 0x2026, 0x2190, 0x2193, 0x2212, 0x2212, 0};
constexpr std::array<ImWchar, 15> full_ranges{0x20,   0x7e,   0xa0,   0x17f,  0x391,  0x3c9,  0x400, 0x45f,
                                              0x2010, 0x209f, 0x2190, 0x21d4, 0x2200, 0x2265, 0};

const ImWchar* ranges_of(Font font) {
    return font == Font::body || font == Font::title || font == Font::code ? full_ranges.data() : short_ranges.data();
}

} // namespace

ImFont* add_font(ImFontAtlas& atlas, Font font, float pixels) {
    ImFontConfig config;
    config.SizePixels = pixels;
    config.OversampleH = 1;
    config.OversampleV = 1;
    const Bytes file = font_data(font == Font::code    ? Typeface::monospaced
                                 : font >= Font::title ? Typeface::semibold
                                                       : Typeface::medium);
    if (file.empty()) {
        // It is monospaced and wider, so it must be smaller to fit.
        config.SizePixels = std::round(pixels * 13 / 16);
        return atlas.AddFontDefault(&config);
    }
    config.FontDataOwnedByAtlas = false;
    return atlas.AddFontFromMemoryTTF(const_cast<std::byte*>(file.data()), static_cast<int>(file.size()), pixels,
                                      &config, ranges_of(font));
}

GlyphAtlas::GlyphAtlas(float scale) {
    ImFontAtlas atlas;
    std::array<ImFont*, font_count> fonts{};
    const auto pixels_of = [&](std::size_t font) {
        return std::max(std::round(line_height(static_cast<Font>(font)) * scale), 4.0F);
    };
    for (std::size_t i = 0; i < fonts.size(); ++i) {
        fonts[i] = add_font(atlas, static_cast<Font>(i), pixels_of(i));
    }
    unsigned char* coverage = nullptr;
    Size size;
    atlas.GetTexDataAsAlpha8(&coverage, &size.width, &size.height);
    texture_.emplace(size, gl::Format::r8, coverage);

    const glm::vec2 texels(size.width, size.height);
    for (std::size_t i = 0; i < fonts.size(); ++i) {
        for (const ImWchar* range = ranges_of(static_cast<Font>(i)); *range != 0; range += 2) {
            for (ImWchar code = range[0]; code <= range[1]; ++code) {
                if (const ImFontGlyph* glyph = imgui::find_glyph(fonts[i], pixels_of(i), code)) {
                    glyphs_[i][code] = {{glyph->X0, glyph->Y0},
                                        {glyph->X1, glyph->Y1},
                                        glm::vec2(glyph->U0, glyph->V0) * texels,
                                        glm::vec2(glyph->U1, glyph->V1) * texels,
                                        glyph->AdvanceX};
                }
            }
        }
    }
}

std::vector<const GlyphAtlas::Glyph*> GlyphAtlas::shape(std::string_view text, Font font) const {
    const auto& glyphs = glyphs_[static_cast<std::size_t>(font)];
    std::vector<const Glyph*> shaped;
    while (!text.empty()) {
        unsigned code = 0;
        const int length = ImTextCharFromUtf8(&code, text.data(), text.data() + text.size());
        text.remove_prefix(std::clamp<std::size_t>(length, 1, text.size()));
        const auto found = glyphs.find(code);
        shaped.push_back(found == glyphs.end() ? &glyphs.at('?') : &found->second);
    }
    return shaped;
}

} // namespace framelab
