#pragma once

#include "core/size.hpp"

#include <cstdint>
#include <vector>

namespace framelab {

/// A set of square tiles of a picture: where a pass has work to do.
class TileMask {
public:
    static constexpr int tile_side = 8;

    /// Empty, over a grid of `tiles`.
    TileMask() = default;
    explicit TileMask(Size tiles) : size_(tiles), cells_(tiles.area()) {}

    /// The tiles for whose index, in rows from the top, `test` holds.
    template <typename Test>
    [[nodiscard]] static TileMask where(Size tiles, const Test& test) {
        TileMask mask(tiles);
        for (std::size_t i = 0; i < mask.cells_.size(); ++i) {
            mask.cells_[i] = test(i) ? 1 : 0;
        }
        return mask;
    }

    /// Every tile that has a pixel within so many pixels of these.
    [[nodiscard]] TileMask grown(int pixels_across, int pixels_down) const;
    /// Every square of `pixels`, on a grid of that size, that these touch.
    [[nodiscard]] TileMask snapped(int pixels) const;
    [[nodiscard]] TileMask operator&(const TileMask& other) const;
    [[nodiscard]] TileMask operator|(const TileMask& other) const;
    [[nodiscard]] TileMask operator-(const TileMask& other) const;
    [[nodiscard]] bool empty() const;
    /// The same area as few rectangles, in pixels, that do not overlap.
    [[nodiscard]] std::vector<Rect> rects() const;

private:
    Size size_;
    std::vector<std::uint8_t> cells_;
};

} // namespace framelab
