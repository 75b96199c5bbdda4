// The window's state as one value.
#pragma once

#include "engine/cli/lecture.hpp"
#include "engine/session/playback.hpp"

namespace framelab {

/// A lecture, and how far the window has come in it.
struct OpenLecture {
    std::shared_ptr<const Lecture> content{};
    std::size_t place = 0;
    Assignments displaced{};        ///< the window's own values of the settings that the present stop has changed
    std::vector<Playback> origin{}; ///< what it was started from, and returns to; none if the window opened on it
};

/// All that is open in the window. Undo, resume, reload and Back each keep such a value, and put it back.
///
/// The open logs, the cure that is tried and the exercise with its code are settings of its runs. Copies share their
/// pasts and all that they have loaded, so a copy is cheap.
struct WindowState {
    /// The last is shown. The others wait for it to be closed: a single run, then Compare, then a cure.
    std::vector<Playback> playbacks{};
    std::optional<OpenLecture> lecture{};
    bool presenting = false;
    bool presents_in_window = false; ///< and not full screen

    /// The playbacks, with those that the lecture returns to.
    [[nodiscard]] std::vector<const Playback*> all_playbacks() const {
        std::vector<const Playback*> all;
        for (const auto& some :
             {std::span(playbacks), lecture ? std::span(lecture->origin) : std::span<const Playback>()}) {
            std::ranges::transform(some, std::back_inserter(all), [](const Playback& each) { return &each; });
        }
        return all;
    }
};

} // namespace framelab
