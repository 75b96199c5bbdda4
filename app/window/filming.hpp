#pragma once

#include "window/stage.hpp"

#include <condition_variable>
#include <future>

namespace framelab {

/// A range on its way to a GIF or a video. A worker feeds the encoder, and asks the window for one picture at a time,
/// since only the window's thread can draw.
class Filming {
public:
    /// Films the looped range of a copy of `playback`, as `stage` shows it.
    Filming(const Playback& playback, Stage& stage, Path path);
    Filming(const Filming&) = delete;
    Filming& operator=(const Filming&) = delete;
    ~Filming();

    /// Draws the picture that is asked for, if one is. True once the file is there; throws what writing it threw.
    [[nodiscard]] bool poll();
    [[nodiscard]] Progress::Stage progress() const { return progress_.stage(); }
    [[nodiscard]] const Path& path() const { return path_; }

private:
    [[nodiscard]] Image draw(Duration time);
    [[nodiscard]] Image ask_for(Duration time);

    Playback playback_;
    Stage stage_;
    Size area_;
    Path path_;
    Progress progress_;
    std::mutex mutex_;
    std::condition_variable answered_;
    std::optional<Duration> asked_;
    std::optional<Image> answer_;
    std::optional<std::pair<Duration, Image>> last_; ///< a slow run shows one frame in many pictures
    bool abandoned_ = false;
    std::future<void> worker_;
};

} // namespace framelab
