#include "focus/tile_mask.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

namespace framelab {
namespace {

/// Grows each of `count` runs of `length` cells by `reach` steps of `stride`, doubling the distance covered each round.
void grow_cells(std::vector<std::uint8_t>& cells, int count, int length, int stride, int reach) {
    std::vector<std::uint8_t> before;
    for (int done = 0; done < reach;) {
        const int steps = std::min(done + 1, reach - done);
        const int shift = steps * stride;
        before = cells;
        for (int run = 0; run < count; ++run) {
            const std::uint8_t* from = &before[static_cast<std::size_t>(run) * length];
            std::uint8_t* to = &cells[static_cast<std::size_t>(run) * length];
            for (int i = shift; i < length; ++i) {
                to[i] |= from[i - shift];
            }
            for (int i = shift; i < length; ++i) {
                to[i - shift] |= from[i];
            }
        }
        done += steps;
    }
}

/// The first index from `first` that holds `value`, or `end`.
int find_cell(const std::uint8_t* row, int first, int end, int value) {
    const void* found = std::memchr(row + first, value, end - first);
    return found == nullptr ? end : static_cast<int>(static_cast<const std::uint8_t*>(found) - row);
}

} // namespace

TileMask TileMask::grown(int pixels_across, int pixels_down) const {
    const Size reach = Size{pixels_across, pixels_down}.in_squares(tile_side);
    TileMask result = *this;
    grow_cells(result.cells_, size_.height, size_.width, 1, reach.width);
    grow_cells(result.cells_, 1, static_cast<int>(cells_.size()), size_.width, reach.height);
    return result;
}

TileMask TileMask::snapped(int pixels) const {
    const int side = pixels / tile_side;
    if (side <= 1) {
        return *this;
    }
    TileMask result(size_);
    for (const Rect& rect : rects()) {
        const Rect squares = rect.in_squares(pixels);
        const Rect tiles =
            Rect{squares.x * side, squares.y * side, squares.width * side, squares.height * side}.within(size_);
        for (int y = tiles.y; y < tiles.y + tiles.height; ++y) {
            std::fill_n(&result.cells_[static_cast<std::size_t>(y) * size_.width + tiles.x], tiles.width, 1);
        }
    }
    return result;
}

TileMask TileMask::operator&(const TileMask& other) const {
    TileMask result(size_);
    std::transform(cells_.begin(), cells_.end(), other.cells_.begin(), result.cells_.begin(),
                   std::bit_and<std::uint8_t>());
    return result;
}

TileMask TileMask::operator|(const TileMask& other) const {
    TileMask result(size_);
    std::transform(cells_.begin(), cells_.end(), other.cells_.begin(), result.cells_.begin(),
                   std::bit_or<std::uint8_t>());
    return result;
}

TileMask TileMask::operator-(const TileMask& other) const {
    TileMask result(size_);
    std::transform(cells_.begin(), cells_.end(), other.cells_.begin(), result.cells_.begin(), std::greater<>());
    return result;
}

bool TileMask::empty() const {
    const auto count = static_cast<int>(cells_.size());
    return count == 0 || find_cell(cells_.data(), 0, count, 1) == count;
}

/// A rasteriser shades the blocks along each rectangle's diagonal twice, so thin strips are dear. Each rectangle
/// therefore grows downward for as long as it can, and only what that leaves starts a new one.
std::vector<Rect> TileMask::rects() const {
    std::vector<Rect> rects;
    std::vector<std::uint8_t> left = cells_;
    for (int y = 0; y < size_.height; ++y) {
        std::uint8_t* const row = &left[static_cast<std::size_t>(y) * size_.width];
        for (int x = find_cell(row, 0, size_.width, 1); x < size_.width; x = find_cell(row, x, size_.width, 1)) {
            const int end = find_cell(row, x, size_.width, 0);
            int height = 0;
            for (std::uint8_t* below = row; y + height < size_.height && find_cell(below, x, end, 0) == end;
                 below += size_.width) {
                std::fill(below + x, below + end, 0);
                ++height;
            }
            rects.push_back({x * tile_side, y * tile_side, (end - x) * tile_side, height * tile_side});
        }
    }
    return rects;
}

} // namespace framelab
