#include "demo/dof/tiled/tile_mask.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace framelab {
namespace {

/// The lowest `count` bits: none for a negative count, and all for one past 64.
std::uint64_t low_bits(int count) {
    return count <= 0 ? 0 : ~std::uint64_t{0} >> std::max(64 - count, 0);
}

/// The bits of a row's `word` that stand for the tiles from `first` up to `end`.
std::uint64_t bits_between(int word, int first, int end) {
    return low_bits(end - 64 * word) & ~low_bits(first - 64 * word);
}

} // namespace

TileMask TileMask::covering(std::span<const Rect> rects, Size picture) {
    TileMask mask(picture.in_squares(tile_side));
    for (const Rect& rect : rects) {
        mask.add(rect.within(picture).in_squares(tile_side));
    }
    return mask;
}

void TileMask::add(Rect tiles) {
    for (int y = tiles.y; y < tiles.y + tiles.height; ++y) {
        for (int word = tiles.x / 64; 64 * word < tiles.x + tiles.width; ++word) {
            at(word, y) |= bits_between(word, tiles.x, tiles.x + tiles.width);
        }
    }
}

bool TileMask::take_run(int y, int first, int end) {
    for (int word = first / 64; 64 * word < end; ++word) {
        if ((bits_between(word, first, end) & ~at(word, y)) != 0) {
            return false;
        }
    }
    for (int word = first / 64; 64 * word < end; ++word) {
        at(word, y) &= ~bits_between(word, first, end);
    }
    return true;
}

/// Each round grows by as far as has been covered already, so a reach of n takes log n rounds.
TileMask TileMask::grown(int pixels_across, int pixels_down) const {
    const Size reach = Size{pixels_across, pixels_down}.in_squares(tile_side);
    TileMask result = *this;
    for (int done = 0, step = 0; done < reach.width; done += step) {
        step = std::min({done + 1, reach.width - done, 63});
        for (int y = 0; y < size_.height; ++y) {
            std::uint64_t left = 0;
            for (int word = 0; word < row_words_; ++word) {
                const std::uint64_t own = result.at(word, y);
                const std::uint64_t right = word + 1 < row_words_ ? result.at(word + 1, y) : 0;
                result.at(word, y) = (own | own << step | own >> step | left >> (64 - step) | right << (64 - step)) &
                                     low_bits(size_.width - 64 * word);
                left = own;
            }
        }
    }
    for (int done = 0, step = 0; done < reach.height; done += step) {
        step = std::min(done + 1, reach.height - done);
        const std::vector<std::uint64_t> before = result.words_;
        const std::size_t shift = static_cast<std::size_t>(step) * row_words_;
        for (std::size_t i = shift; i < before.size(); ++i) {
            result.words_[i] |= before[i - shift];
            result.words_[i - shift] |= before[i];
        }
    }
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
        result.add(Rect{squares.x * side, squares.y * side, squares.width * side, squares.height * side}.within(size_));
    }
    return result;
}

template <typename Operation>
TileMask TileMask::combined(const TileMask& other, const Operation& operation) const {
    TileMask result = *this;
    std::transform(words_.begin(), words_.end(), other.words_.begin(), result.words_.begin(), operation);
    return result;
}

TileMask TileMask::operator&(const TileMask& other) const {
    return combined(other, std::bit_and<>());
}

TileMask TileMask::operator|(const TileMask& other) const {
    return combined(other, std::bit_or<>());
}

TileMask TileMask::operator-(const TileMask& other) const {
    return combined(other, [](std::uint64_t a, std::uint64_t b) { return a & ~b; });
}

bool TileMask::empty() const {
    return std::all_of(words_.begin(), words_.end(), std::logical_not<>());
}

/// A rasteriser shades the blocks along each rectangle's diagonal twice, so thin strips are dear. Each rectangle
/// therefore grows downward for as long as it can, and only what that leaves starts a new one.
std::vector<Rect> TileMask::rects() const {
    std::vector<Rect> rects;
    TileMask left = *this;
    for (int y = 0; y < size_.height; ++y) {
        for (int word = 0; word < row_words_; ++word) {
            while (left.at(word, y) != 0) {
                const int first = 64 * word + std::countr_zero(left.at(word, y));
                int end = first + std::countr_one(left.at(word, y) >> (first % 64));
                for (int next = word + 1; end == 64 * next && next < row_words_; ++next) {
                    end += std::countr_one(left.at(next, y));
                }
                int height = 0;
                while (y + height < size_.height && left.take_run(y + height, first, end)) {
                    ++height;
                }
                rects.push_back({first * tile_side, y * tile_side, (end - first) * tile_side, height * tile_side});
            }
        }
    }
    return rects;
}

} // namespace framelab
