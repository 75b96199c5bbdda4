#include "focus/tile_mask.hpp"

#include <algorithm>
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

} // namespace

TileMask TileMask::grown(int pixels_across, int pixels_down) const {
    const Size reach = Size{pixels_across, pixels_down}.in_squares(tile_side);
    TileMask result = *this;
    grow_cells(result.cells_, size_.height, size_.width, 1, reach.width);
    grow_cells(result.cells_, 1, static_cast<int>(cells_.size()), size_.width, reach.height);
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

bool TileMask::empty() const {
    return std::find(cells_.begin(), cells_.end(), 1) == cells_.end();
}

std::vector<Rect> TileMask::rects() const {
    std::vector<Rect> rects;
    std::vector<std::size_t> last_at(size_.width, SIZE_MAX); // the latest rectangle that starts in each column
    for (int y = 0; y < size_.height; ++y) {
        const auto row = cells_.begin() + static_cast<std::ptrdiff_t>(y) * size_.width;
        const auto row_end = row + size_.width;
        for (auto start = std::find(row, row_end, 1); start != row_end;) {
            const auto end = std::find(start, row_end, 0);
            const Rect run{static_cast<int>(start - row) * tile_side, y * tile_side,
                           static_cast<int>(end - start) * tile_side, tile_side};
            std::size_t& last = last_at[start - row];
            if (last != SIZE_MAX && rects[last].width == run.width && rects[last].y + rects[last].height == run.y) {
                rects[last].height += tile_side;
            } else {
                last = rects.size();
                rects.push_back(run);
            }
            start = std::find(end, row_end, 1);
        }
    }
    return rects;
}

} // namespace framelab
