#include "engine/render/canvas.hpp"

#include "engine/core/text.hpp"
#include "engine/render/imgui_compat.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace framelab {
namespace {

ImVec2 to_imgui(Point point) {
    return {point.x, point.y};
}

} // namespace

/// ImGui's draw list tessellates the shapes. It needs no ImGui context.
struct Canvas::Shapes {
    ImDrawListSharedData shared;
    ImDrawList list{&shared};

    Shapes() {
        shared.TexUvWhitePixel = {-1, -1};
        shared.InitialFlags = ImDrawListFlags_AntiAliasedLines | ImDrawListFlags_AntiAliasedFill;
        shared.SetCircleTessellationMaxError(0.15F);
        list._ResetForNewFrame();
    }
};

float Canvas::overlay_scale(Size picture, float text_scale, Point least, float density) {
    const auto fitting = [&](float width, float height) {
        return std::min(static_cast<float>(picture.width) / width, static_cast<float>(picture.height) / height);
    };
    const float scale = std::min(text_scale * std::max(density, fitting(940, 640)), fitting(least.x, least.y));
    // In steps, so that resizing a window does not bake fonts at every pixel.
    return scale < 0.25F ? scale : std::floor(scale * 16) / 16;
}

Canvas::Canvas(Renderer& renderer, const gl::Surface& target, float scale, Theme theme)
    : renderer_(renderer), target_(target), scale_(scale), theme_(theme), shapes_(std::make_unique<Shapes>()) {}

Canvas::~Canvas() = default;

Box Canvas::bounds() const {
    const Point size = Point(gl::as_vector(target_.size())) / scale_;
    return {0, 0, size.x, size.y};
}

Canvas::Shapes& Canvas::shapes() {
    // Indices have 16 bits.
    if (shapes_->list.VtxBuffer.Size > 30'000) {
        flush();
    }
    return *shapes_;
}

const GlyphAtlas& Canvas::glyphs() {
    if (!glyphs_) {
        glyphs_ = renderer_.glyphs(scale_);
    }
    return *glyphs_;
}

void Canvas::rect(Box box, Colour colour, float rounding) {
    const Point low = glm::round(box.at(0, 0) * scale_);
    const Point high = glm::max(glm::round(box.at(1, 1) * scale_), low + 1.0F);
    if (box.width > 0 && box.height > 0) {
        shapes().list.AddRectFilled(to_imgui(low), to_imgui(high), ink(colour), rounding * scale_);
    }
}

void Canvas::gradient(Box box, Colour top, Colour bottom) {
    shapes().list.AddRectFilledMultiColor(to_imgui(box.at(0, 0) * scale_), to_imgui(box.at(1, 1) * scale_), ink(top),
                                          ink(top), ink(bottom), ink(bottom));
}

void Canvas::line(Point from, Point to, Colour colour, float thickness) {
    polyline(std::array{from, to}, colour, thickness);
}

void Canvas::polyline(std::span<const Point> points, Colour colour, float thickness, bool closed) {
    ImDrawList& list = shapes().list;
    for (const Point point : points) {
        list.PathLineTo(to_imgui(point * scale_));
    }
    // ImGui draws no line thinner than a pixel, so a thinner one is fainter.
    const float pixels = thickness * scale_;
    imgui::stroke_path(list, ink(colour.faded(std::min(pixels, 1.0F))), pixels, closed);
}

void Canvas::polygon(std::vector<Point> corners, Colour colour) {
    // The soft edge falls outside only when the corners go clockwise.
    const Point first = corners[1] - corners[0];
    const Point second = corners[2] - corners[1];
    if (first.x * second.y < first.y * second.x) {
        std::reverse(corners.begin(), corners.end());
    }
    ImDrawList& list = shapes().list;
    for (const Point corner : corners) {
        list.PathLineTo(to_imgui(corner * scale_));
    }
    list.PathFillConvex(ink(colour));
}

void Canvas::disc(Point centre, float radius, Colour colour) {
    const float pixels = radius * scale_;
    shapes().list.AddCircleFilled(to_imgui(centre * scale_), pixels, ink(colour),
                                  8 + static_cast<int>(5 * std::sqrt(pixels)));
}

void Canvas::ring(Point centre, float radius, Colour colour, float thickness) {
    shapes().list.AddCircle(to_imgui(centre * scale_), radius * scale_, ink(colour), 0, thickness * scale_);
}

void Canvas::card(Box box) {
    rect(box, palette::card.faded(0.9F), 8);
}

float Canvas::text_width(std::string_view words, Font font) {
    float pixels = 0;
    for (const GlyphAtlas::Glyph* glyph : glyphs().shape(words, font)) {
        pixels += glyph->advance;
    }
    return pixels / scale_;
}

float Canvas::text(Point anchor, std::string_view words, const TextStyle& style) {
    std::vector<const GlyphAtlas::Glyph*> shaped = glyphs().shape(words, style.font);
    float width = text_width(words, style.font);
    if (width > style.max_width + 0.01F) {
        width += text_width("...", style.font);
        for (; !shaped.empty() && width > style.max_width; shaped.pop_back()) {
            width -= shaped.back()->advance / scale_;
        }
        shaped.insert(shaped.end(), 3, glyphs().shape(".", style.font).front());
    }
    Point pen = (anchor - Point(width * static_cast<float>(style.align) / 2, 0)) * scale_;
    for (const GlyphAtlas::Glyph* glyph : shaped) {
        const Point low = glm::round(glm::round(pen) + glyph->low);
        ImDrawList& list = shapes().list;
        list.PrimReserve(6, 4);
        list.PrimRectUV(to_imgui(low), to_imgui(low + glyph->high - glyph->low), to_imgui(glyph->texel_low),
                        to_imgui(glyph->texel_high), ink(style.colour));
        pen.x += glyph->advance;
    }
    return width;
}

std::vector<std::string> Canvas::wrapped(std::string_view words, Font font, float width) {
    std::vector<std::string> lines;
    for (const std::string& word : split(words, ' ')) {
        if (lines.empty() || text_width(lines.back() + ' ' + word, font) > width) {
            lines.push_back(word);
        } else {
            lines.back() += ' ' + word;
        }
    }
    return lines;
}

float Canvas::paragraph(Point anchor, std::string_view words, const TextStyle& style) {
    float height = 0;
    for (const std::string& line : wrapped(words, style.font, style.max_width)) {
        text(anchor + Point(0, height), line, style);
        height += line_height(style.font) + 2;
    }
    return height;
}

void Canvas::tag(Point anchor, std::string_view words, const TextStyle& style) {
    constexpr Point padding(7, 3);
    const float text_room = std::min({text_width(words, style.font), style.max_width, bounds().width - 2 * padding.x});
    const Point size = Point(text_room, line_height(style.font)) + 2.0F * padding;
    Point corner = anchor - Point(size.x * static_cast<float>(style.align) / 2, 0);
    corner = glm::max(glm::min(corner, bounds().at(1, 1) - size), Point(0));
    rect({corner.x, corner.y, size.x, size.y}, palette::card.faded(0.85F), 5);
    text(corner + padding, words, {.font = style.font, .colour = style.colour, .max_width = text_room});
}

void Canvas::flush() {
    ImDrawList& list = shapes_->list;
    if (list.IdxBuffer.empty()) {
        return;
    }
    glm::ivec2 low = extent_.width == 0 ? gl::as_vector(target_.size()) : glm::ivec2(extent_.x, extent_.y);
    glm::ivec2 high(extent_.x + extent_.width, extent_.y + extent_.height);
    for (const ImDrawVert& vertex : list.VtxBuffer) {
        const Point place = glm::clamp(Point(vertex.pos.x, vertex.pos.y), 0.0F, 1e5F);
        low = glm::min(low, glm::ivec2(place));
        high = glm::max(high, glm::ivec2(place) + 1);
    }
    extent_ = {low.x, low.y, high.x - low.x, high.y - low.y};

    gl::Geometry& geometry = renderer_.canvas_shapes_;
    geometry.set_vertices(
        0, std::span<const ImDrawVert>(list.VtxBuffer.begin(), list.VtxBuffer.end()),
        {{.location = 0, .components = 2, .offset = offsetof(ImDrawVert, pos)},
         {.location = 1, .components = 2, .offset = offsetof(ImDrawVert, uv)},
         {.location = 2, .components = 4, .type = gl::Component::unsigned_byte, .offset = offsetof(ImDrawVert, col)}});
    geometry.set_indices(std::as_bytes(std::span(list.IdxBuffer.begin(), list.IdxBuffer.end())), sizeof(ImDrawIdx));
    renderer_.device.begin({.program = renderer_.canvas_,
                            .target = target_,
                            .inputs = {{"atlas", glyphs_ ? glyphs_->texture() : renderer_.no_glyphs_}},
                            .blend = gl::Blend::over});
    geometry.draw_indexed(0, list.IdxBuffer.size());
    list._ResetForNewFrame();
}

} // namespace framelab
