// Running a game at each frame rate, and keeping its pictures.
#pragma once

#include "engine/core/time.hpp"
#include "engine/image/image.hpp"
#include "engine/platform/progress.hpp"

namespace framelab::game {

struct KeyPress {
    std::string key;
    Duration from{};
    Duration to{};
};

/// Its times are virtual, and count from the game's first frame. Only `timeout` is real.
struct Experiment {
    std::vector<std::string> command;
    std::vector<Hertz> rates; ///< from the lowest
    Duration time{};
    Duration skip{};
    std::vector<KeyPress> presses;
    std::vector<Episode> hitches;
    std::vector<Rect> ignored;
    Duration timeout{};
};

/// A small copy of a frame.
struct Shot {
    Duration time{};
    Image image;
    int scale = 1; ///< the window's pixels to one of these
};

struct Recording {
    Hertz rate{};
    Hertz achieved{};
    Duration frame_cost{}; ///< the real time that the game takes for a frame
    Duration overhead{};   ///< and that framelab adds

    std::vector<Shot> shots{};

    /// The last one by `time`, or else the first.
    [[nodiscard]] const Shot& shot_at(Duration time) const;
};

[[nodiscard]] inline bool caps_itself(const Recording& run) {
    return run.achieved.value < 0.97 * run.rate.value;
}

struct Recordings {
    Recording reference;
    Recording repeat;
    std::vector<Recording> others;
};

[[nodiscard]] Recordings record(const Experiment& experiment, Progress& progress);
/// The two ways to give a game other random numbers. One more frame moves on those that it draws in every frame, even
/// from a fixed seed.
enum class Reroll { other_seeds, extra_frame };
/// The reference once more.
[[nodiscard]] Recording record_rerolled(const Experiment& experiment, Reroll how, Progress& progress);

} // namespace framelab::game
