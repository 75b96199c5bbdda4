#pragma once

#include "engine/core/time.hpp"

#include <optional>

namespace framelab {

/// The user's real screen, as far as it bears on when frames should start.
struct Monitor {
    enum class Sync {
        none,
        swap, ///< vsync: showing a picture waits for the next refresh
        wake, ///< a browser: the program runs only at refreshes
    };

    std::optional<Hertz> refresh;
    Sync sync = Sync::none;
    bool operator==(const Monitor&) const = default;

    /// Zero where the rate is not known.
    [[nodiscard]] Duration period() const { return refresh ? refresh->period() : 0ns; }
    /// Whether frames of this length each stay for the same number of refreshes. 60 fps on 59.94 Hz counts as doing so.
    [[nodiscard]] bool shows_evenly(Duration frame) const;
    /// The rate nearest 60 fps that divides the refresh rate, and the higher of two: 72 at 144 Hz.
    [[nodiscard]] Hertz smooth_cap() const;
};

/// Systems report whole rates, and give 59 for 59.94 Hz. None for a rate that no screen has.
[[nodiscard]] std::optional<Hertz> refresh_rate_from_whole(int reported);

} // namespace framelab
