// Holding one run's pictures against another's.
#pragma once

#include "modules/game/recording.hpp"

#include <optional>

namespace framelab::game {

struct Mismatch {
    Duration time{};
    Rect region{}; ///< in the shot's pixels
    int pixels = 0;
};

/// Two pictures that should have been alike, and the part in which they are not.
struct Evidence {
    struct Picture {
        std::string caption;
        Shot shot;
    };
    std::array<Picture, 2> pictures{};
    Rect part{}; ///< in the shots' pixels; empty if they are alike
    Hertz rate{};
    std::optional<double> speed{}; ///< of that part, at that rate
};

struct Matching {
    Leeway leeway = tight;
    /// From `origin` on, the run is taken to go this many times as fast as the reference.
    double speed = 1;
    Duration origin{};
    Duration end = Duration::max(); ///< neither is looked at after this
};

/// The shots of `run` that show what `reference` does not. Unless they must be `identical`, that has to last.
[[nodiscard]] std::vector<Mismatch> mismatches_of(const Recording& run, const Recording& reference,
                                                  const Matching& how = {});
[[nodiscard]] inline bool differ(const Recording& run, const Recording& reference, Leeway leeway) {
    return !mismatches_of(run, reference, {leeway}).empty();
}
/// The speed at which a run matches the reference, if there is one that is at least `least_factor` away from 1.
[[nodiscard]] std::optional<double> speed_of(const Recording& run, const Recording& reference, double least_factor = 1);
/// Whether the pictures change more often than a readout would.
[[nodiscard]] bool shows_motion(const Recording& run);

/// The pixels in which two pictures differ.
[[nodiscard]] Mismatch difference_of(const Shot& shot, const Image& other);
/// Those of its separate parts that are as small as a readout. The letters of a word stay together.
[[nodiscard]] std::vector<Rect> small_differences(const Shot& shot, const Shot& other);
/// The sum of the differences between two pictures' mean colours, in squares of `side` pixels.
[[nodiscard]] double distance_between(const Image& image, const Image& other, int side = 1);

/// Only this part of each picture.
[[nodiscard]] Recording cropped(const Recording& run, Rect part);
/// The smallest rectangle around both. An empty one counts for nothing.
[[nodiscard]] Rect around(Rect a, Rect b);
[[nodiscard]] Rect around(const std::vector<Mismatch>& mismatches);

} // namespace framelab::game
