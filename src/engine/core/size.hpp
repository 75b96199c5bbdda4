#pragma once

#include <algorithm>
#include <cstddef>

namespace framelab {

/// A size in pixels.
struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(width) * height; }
    /// How many squares of `side` pixels cover this size.
    [[nodiscard]] Size in_squares(int side) const { return {(width + side - 1) / side, (height + side - 1) / side}; }
    bool operator==(const Size&) const = default;
};

/// A rectangle of pixels, measured from the top left.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] Size size() const { return {width, height}; }
    [[nodiscard]] Rect grown(int dx, int dy) const { return {x - dx, y - dy, width + 2 * dx, height + 2 * dy}; }
    /// The squares of `side` pixels that cover this rectangle, which must not reach left of or above the origin.
    [[nodiscard]] Rect in_squares(int side) const {
        const Size end = Size{x + width, y + height}.in_squares(side);
        return {x / side, y / side, end.width - x / side, end.height - y / side};
    }
    [[nodiscard]] Rect within(Size bounds) const {
        const int left = std::clamp(x, 0, bounds.width);
        const int top = std::clamp(y, 0, bounds.height);
        return {left, top, std::clamp(x + width, left, bounds.width) - left,
                std::clamp(y + height, top, bounds.height) - top};
    }
    bool operator==(const Rect&) const = default;
};

[[nodiscard]] inline Rect whole(Size size) {
    return {0, 0, size.width, size.height};
}

} // namespace framelab
