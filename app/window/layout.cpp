#include "window/layout.hpp"

#include <cmath>

namespace framelab {

float Layout::fitting_scale(Size window, float wanted) {
    const float most = std::min(static_cast<float>(window.width) / 320, static_cast<float>(window.height) / 240);
    // In steps, so that resizing a window does not bake fonts at every pixel.
    return std::max(std::floor(std::min(wanted, most) * 8) / 8, 0.625F);
}

Layout::Layout(Size window, float scale, const Chrome& chrome) {
    const auto pixels = [&](float units) { return static_cast<int>(std::round(units * scale)); };
    const auto take_bottom = [](Rect& from, int height) {
        from.height -= height;
        return Rect{from.x, from.y + from.height, from.width, height};
    };
    Rect rest = whole(window);
    const bool beside = window.width >= pixels(640);
    const bool has_room = beside || window.height >= pixels(560);
    if (chrome.presenter) {
        caption = {0, 0, window.width, pixels(window.width >= pixels(700) ? 54 : 70)};
        rest = {0, caption.height, window.width, window.height - caption.height};
    } else if (has_room == chrome.panel_toggled) {
        // No panel.
    } else if (beside) {
        panel = {0, 0, pixels(window.width >= pixels(900) ? 324 : 300), window.height};
        rest = {panel.width, 0, window.width - panel.width, window.height};
    } else {
        panel = take_bottom(rest, has_room ? window.height * 32 / 100 : window.height);
    }
    if (rest.height > 0) {
        const float tallest = chrome.shows_log ? 190 : 118;
        timeline = take_bottom(rest, pixels(rest.height >= pixels(560)   ? tallest
                                            : rest.height >= pixels(330) ? 66
                                                                         : 40));
        transport = take_bottom(rest, pixels(34));
    }
    picture = {rest.x, rest.y, std::max(rest.width, 16), std::max(rest.height, 16)};
}

} // namespace framelab
