#pragma once

#include "engine/core/theme.hpp"
#include "engine/image/image.hpp"
#include "engine/render/renderer.hpp"

namespace framelab {

/// A grid of pictures, with a caption above each. One picture with no caption has no margin either.
class Sheet {
public:
    struct Cell {
        std::string label;
        Rect place; ///< of which only the size is given
    };
    struct Style {
        Theme theme = Theme::dark;
        float text_scale = 1;
        std::string heading{};
    };

    Sheet() = default;
    Sheet(std::vector<Cell> cells, int columns, Style style);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Rect place_of(std::size_t cell) const { return cells_.at(cell).place; }
    /// The sheet with its captions, and no pictures yet.
    [[nodiscard]] Image blank(Renderer& renderer) const;

private:
    std::vector<Cell> cells_;
    Style style_;
    Size size_;
    int caption_height_ = 0;
    float caption_scale_ = 1;
};

} // namespace framelab
