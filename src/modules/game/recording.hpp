// Running a game once on the virtual clock, and keeping its pictures.
#pragma once

#include "engine/image/image.hpp"
#include "engine/platform/progress.hpp"
#include "modules/game/thresholds.hpp"

namespace framelab::game {

struct KeyPress {
    std::string key;
    Duration from{};
    Duration to{};
};

/// Of the left button, in the window's pixels.
struct Click {
    int x = 0;
    int y = 0;
    Duration at{};
};
/// The pointer arrives this long before its button goes down, and the button stays down as long.
constexpr Duration click_length = 100ms;

/// What the user asks for. Its times are virtual, and count from the game's first frame. Only `timeout` is real.
struct Experiment {
    std::vector<std::string> command;
    std::vector<Hertz> rates; ///< from the lowest
    Duration time{};
    Duration skip{};
    std::vector<KeyPress> presses;
    std::vector<Click> clicks;
    std::vector<Episode> hitches;
    std::vector<Rect> ignored;
    Duration timeout{};

    [[nodiscard]] Duration end() const { return skip + time; }
    [[nodiscard]] Hertz reference_rate() const;
    /// The times at which a frame starts in every run: when the comparison begins, and at each input or hitch.
    [[nodiscard]] std::vector<Duration> cues() const;
};

/// One run of the game. Empty frames are slipped in between its ordinary ones, which stay where they were:
///
///     plain          |       |       |       |
///     empty frames   ||      ||      ||      ||
///     clock stopped  |       ||||||| |       |
struct Trial {
    Hertz rate{};
    Duration end{};
    std::string purpose{};          ///< the words after its rate, such as " with empty frames"
    std::vector<Duration> pauses{}; ///< empty frames follow the first frame at or after each of these, in order
    int empty_frames = 1;           ///< in each pause
    Duration empty_length = empty_frame;
    bool recovers = false; ///< whether it goes on after the end, so that an FPS counter can settle
    Duration pace{};       ///< the least real time for a frame
};

/// A small copy of a frame.
struct Shot {
    Duration time{};
    Image image;
    int scale = 1; ///< the window's pixels to one of these

    [[nodiscard]] Shot cropped(Rect part) const { return {time, image.cropped(part.within(image.size)), scale}; }
    /// Paints a part grey.
    void leave_out(Rect part);
};

struct Recording {
    Hertz rate{};
    std::string purpose{};
    Hertz achieved{};
    Duration frame_cost{}; ///< the real time that the game takes for a frame
    Duration overhead{};   ///< and that framelab adds

    std::vector<Shot> shots{};
    std::vector<Shot> recovered{};          ///< from the end of the recovery
    std::vector<std::vector<Shot>> stops{}; ///< the empty frames of each pause that has several
    Duration longest_empty{};               ///< with the time that the game let pass in it

    /// The last one by `time`, or else the first.
    [[nodiscard]] const Shot& shot_at(Duration time) const;
    /// Paints these parts over in all its shots.
    void leave_out(const std::vector<Rect>& parts);
    [[nodiscard]] bool caps_itself() const { return achieved.value < uncapped_share * rate.value; }
};

/// Fails if the game crashes or exits before the trial's end.
[[nodiscard]] Recording record(const Experiment& experiment, const Trial& trial, Progress& progress);

} // namespace framelab::game
