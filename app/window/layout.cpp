#include "window/layout.hpp"

#include <algorithm>
#include <cmath>

namespace framelab {

float Layout::fitting_scale(Size window, float wanted) {
    const float most = std::min(static_cast<float>(window.width) / 320, static_cast<float>(window.height) / 240);
    // In steps, so that resizing a window does not bake fonts at every pixel.
    return std::max(std::floor(std::min(wanted, most) * 8) / 8, 0.625F);
}

Layout::Layout(Size window, float scale, const Chrome& chrome, std::optional<float> presented) {
    const auto pixels = [&](float units) { return static_cast<int>(std::round(units * scale)); };
    const auto take_bottom = [](Rect& from, int height) {
        from.height -= height;
        return Rect{from.x, from.y + from.height, from.width, height};
    };
    Rect rest = whole(window);
    const bool beside = window.width >= pixels(640);
    const bool has_room = beside || window.height >= pixels(560);
    if (presented) {
        // Larger text takes its room from the timeline, so that the picture does not shrink.
        const float share = std::clamp(0.14F * std::sqrt(*presented), 0.12F, 0.175F);
        const int height = static_cast<int>(share * static_cast<float>(window.height));
        banner = {0, 0, window.width, beside ? std::max(height, pixels(56)) : std::max(height, window.height / 5)};
        rest = {0, banner.height, window.width, window.height - banner.height};
        if (window.width < pixels(1000)) {
            pager = take_bottom(rest, pixels(38));
        }
    } else if (has_room == chrome.panel_toggled) {
        // No panel.
    } else if (beside) {
        panel = {0, 0, pixels(window.width >= pixels(900) ? 324 : 300), window.height};
        rest = {panel.width, 0, window.width - panel.width, window.height};
    } else {
        panel = take_bottom(rest, has_room ? window.height * 32 / 100 : window.height);
    }
    if (rest.height > 0) {
        const float middling = presented > 1.1F ? 58 : presented || beside ? 84 : 66;
        const float tallest = presented ? middling : chrome.shows_trace ? 190 : 118;
        timeline = take_bottom(rest, pixels(rest.height >= pixels(560)   ? tallest
                                            : rest.height >= pixels(330) ? middling
                                                                         : 40));
        transport = take_bottom(rest, pixels(34));
    }
    if (presented && pager.height == 0) {
        transport.width -= pixels(340);
        pager = {transport.width, transport.y, pixels(340), transport.height};
    }
    picture = {rest.x, rest.y, std::max(rest.width, 16), std::max(rest.height, 16)};
}

} // namespace framelab
