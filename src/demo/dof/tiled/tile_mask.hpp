#pragma once

#include "engine/core/size.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace framelab {

/// A set of square tiles of a picture: where a pass has work to do.
class TileMask {
public:
    static constexpr int tile_side = 8;

    TileMask() = default;
    /// Empty, over a grid of `tiles`.
    explicit TileMask(Size tiles)
        : size_(tiles), row_words_((tiles.width + 63) / 64), words_(Size{row_words_, tiles.height}.area()) {}

    /// The tiles of a picture that any of `rects` touches.
    [[nodiscard]] static TileMask covering(std::span<const Rect> rects, Size picture);

    void add(int x, int y) { at(x / 64, y) |= std::uint64_t{1} << (x % 64); }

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
    [[nodiscard]] std::uint64_t& at(int word, int y) { return words_[static_cast<std::size_t>(y) * row_words_ + word]; }
    void add(Rect tiles);
    /// Takes the tiles from `first` up to `end` out of a row, if it has them all.
    bool take_run(int y, int first, int end);
    template <typename Operation>
    [[nodiscard]] TileMask combined(const TileMask& other, const Operation& operation) const;

    Size size_;
    int row_words_ = 0;
    std::vector<std::uint64_t> words_; ///< a bit for each tile, and none set past a row's end
};

} // namespace framelab
