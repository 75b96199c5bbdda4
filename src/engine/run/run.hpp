// A run is one scene going through its frames.
#pragma once

#include "engine/run/frame_source.hpp"
#include "engine/run/scene.hpp"

#include <functional>
#include <memory>
#include <optional>

namespace framelab {

/// Where a run stops: at a frame, at a time, at its trace's end, or never.
struct Finish {
    std::optional<std::int64_t> frames{};
    std::optional<Duration> time{};
    bool at_end_of_trace = false;
};

/// Settings, a source of frames and a simulation. It is a value: a copy goes its own way, and stepping draws nothing.
class Run {
public:
    /// Loads what the settings name, and stands at frame 0.
    Run(const Scene& scene, Settings settings, const Loader& loader);

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] const Settings& settings() const { return *settings_; }
    [[nodiscard]] const FrameOptions& options() const { return options_; }
    [[nodiscard]] const Frame& frame() const { return present_.frame; }
    [[nodiscard]] const Simulation& simulation() const { return *present_.simulation; }
    [[nodiscard]] const Trace* trace() const { return source_->trace().get(); }
    /// Whether its frames come at a trace's own times.
    [[nodiscard]] bool plays_trace() const { return trace() != nullptr && pipeline() == nullptr; }
    /// The simulated machine; none with `--present off`.
    [[nodiscard]] const Pipeline* pipeline() const { return source_->pipeline(); }
    /// The frame's time, or on a simulated screen, which goes on between frames, any time before the next.
    [[nodiscard]] Duration now() const { return frame().time + since_frame_; }
    /// The run at an earlier frame that its simulated screen still shows, to be drawn.
    [[nodiscard]] Run as_at(std::int64_t frame) const;
    /// How long the frame on its simulated screen took to get there. None without such a screen, or before any frame
    /// has.
    [[nodiscard]] std::optional<Duration> lag() const;
    /// The hash of each file's content when it was loaded.
    [[nodiscard]] const std::map<std::string, std::shared_ptr<const std::string>>& file_hashes() const {
        return hashes_;
    }
    [[nodiscard]] std::vector<std::string> notes() const;
    /// The simulation's, and those of a simulated screen.
    [[nodiscard]] Json readings() const;
    /// `scene`, `frames`, `time`, then the readings.
    [[nodiscard]] Json report() const;

    /// Whether its settings alone lead to this frame. They do not after a change of motion, or a real clock's frame.
    [[nodiscard]] bool is_repeatable() const { return is_repeatable_; }
    [[nodiscard]] std::optional<Hertz> rate_short_of_cap() const { return source_->rate_short_of_cap(); }

    /// Takes settings that differ only in what applies live.
    void apply(const Settings& settings);
    void set_picture_size(Size size);
    void hitch_now();

    /// How long the current frame is meant to last; next to nothing with no cap.
    [[nodiscard]] Duration planned_length() const { return source_->planned_length(present_); }
    [[nodiscard]] bool is_hitch() const { return source_->is_hitch(frame()); }
    /// Steps to the next frame: on the virtual clock, or after a length that a real one measured.
    void step(std::optional<Duration> measured = std::nullopt);
    /// Moves `now` towards `time`, as far as this frame lasts.
    void wait_until(Duration time);
    [[nodiscard]] bool has_reached(const Finish& finish) const;
    void advance(const Finish& finish, Progress& progress, const std::function<void()>& after_each_step = {});

    /// All that steps have changed, for a screenshot to keep.
    [[nodiscard]] Json state() const;
    /// Throws on any JSON that is not such a state.
    void restore(Json state);

private:
    void archive(const Archive& state);

    const Scene* scene_;
    std::shared_ptr<const Settings> settings_;
    FrameOptions options_;
    std::map<std::string, std::shared_ptr<const std::string>> hashes_;
    Snapshot present_;
    Cloned<FrameSource> source_;
    Duration since_frame_{};
    bool is_repeatable_ = true;
};

/// The trace that `--trace` names, if it names one.
[[nodiscard]] std::shared_ptr<const Trace> load_trace(const Settings& settings, const Loader& loader);
/// One plan for each rate, and one more for the trace that `--trace` names.
[[nodiscard]] std::vector<Schedule::Plan> plans_of(const Settings& settings, const std::vector<Hertz>& rates,
                                                   const Loader& loader);
/// The finish that `--time` or `--frames` gives; never, if neither does.
[[nodiscard]] Finish stated_finish(const Settings& settings);
/// The same for a run with no window, which must end. Refuses what a virtual clock cannot do.
[[nodiscard]] Finish offscreen_finish(const Settings& settings);
/// Whether the jitter is under one period, as a virtual clock needs. The second refuses what is not.
[[nodiscard]] bool jitter_fits(const Settings& settings);
void check_jitter(const Settings& settings);

} // namespace framelab
