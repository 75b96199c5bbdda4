#pragma once

#include "logs/diagnosis.hpp"
#include "run/scene.hpp"
#include "run/simulated_display.hpp"
#include "timing/schedule.hpp"

#include <functional>
#include <memory>
#include <optional>

namespace framelab {

/// Where a run stops: at a frame, at a time, at its log's end, or never.
struct Finish {
    std::optional<std::int64_t> frames{};
    std::optional<Duration> time{};
    bool at_end_of_log = false;
};

/// Settings, a source of frames and a simulation. It is a value: a copy goes its own way, and stepping draws nothing.
class Run {
public:
    /// Loads what the settings name, and stands at frame 0.
    Run(const Scene& scene, Settings settings, const Loader& loader);

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] const Settings& settings() const { return *settings_; }
    [[nodiscard]] const FrameOptions& options() const { return options_; }
    [[nodiscard]] const Frame& frame() const { return frame_; }
    [[nodiscard]] const Simulation& simulation() const { return *simulation_; }
    [[nodiscard]] const LogTimeline* trace() const { return trace_.get(); }
    /// Whether its frames come at a log's own times.
    [[nodiscard]] bool plays_log() const { return trace_ && !screen_; }
    /// None with `--present off`.
    [[nodiscard]] const Pipeline* pipeline() const { return screen_ ? &screen_->pipeline() : nullptr; }
    /// The frame's time, or on a simulated screen, which goes on between frames, any time before the next.
    [[nodiscard]] Duration now() const { return frame_.time + since_frame_; }
    /// The run at an earlier frame that its simulated screen still shows, to be drawn.
    [[nodiscard]] Run as_at(std::int64_t frame) const;
    /// The hash of each file's content when it was loaded.
    [[nodiscard]] const std::map<std::string, std::shared_ptr<const std::string>>& file_hashes() const {
        return hashes_;
    }
    [[nodiscard]] std::vector<std::string> notes() const;
    /// The simulation's, and those of a simulated screen.
    [[nodiscard]] Json readings() const;
    /// `scene`, `frames`, `time`, then the readings.
    [[nodiscard]] Json report() const;

    /// Whether the last frame's length was measured, and is not just what was planned.
    [[nodiscard]] bool is_measured() const { return recent_delta_ != recent_plan_; }
    /// The rate that real frames have had of late, where that is not the cap.
    [[nodiscard]] std::optional<Hertz> rate_short_of_cap() const;

    /// Takes settings that differ only in what applies live.
    void apply(const Settings& settings);
    void hitch_now();

    /// How long the current frame is meant to last; next to nothing with no cap.
    [[nodiscard]] Duration planned_length() const {
        return screen_ ? screen_->pipeline().next_start() - frame_.time : schedule_.length_of(frame_);
    }
    [[nodiscard]] bool is_hitch() const { return screen_ ? schedule_.added_a_hitch() : schedule_.is_hitch(frame_); }
    /// To the next frame: on the virtual clock, or after a length that a real one measured.
    void step(std::optional<Duration> measured = std::nullopt);
    /// Moves `now` towards `time`, as far as this frame lasts.
    void wait_until(Duration time);
    [[nodiscard]] bool has_reached(const Finish& finish) const;
    void advance(const Finish& finish, Progress& progress, const std::function<void()>& after_each_step = {});

    /// All that steps have changed, for a screenshot to keep.
    [[nodiscard]] Json state() const;
    void restore(const Json& state);

private:
    void replan();
    void set_up_screen();
    [[nodiscard]] Work take_work();

    const Scene* scene_;
    std::shared_ptr<const Settings> settings_;
    FrameOptions options_;
    std::map<std::string, std::shared_ptr<const std::string>> hashes_;
    std::shared_ptr<const LogTimeline> trace_;
    Schedule schedule_;
    Frame frame_;
    Duration recent_delta_{}; ///< a running mean since the cap was set, and then that of what was planned
    Duration recent_plan_{};
    Cloned<Simulation> simulation_;
    std::optional<SimulatedDisplay> screen_;
    Duration since_frame_{};
};

/// The log that `--trace` names, if it names one.
[[nodiscard]] std::shared_ptr<const LogTimeline> load_trace(const Settings& settings, const Loader& loader);
/// Frames at a rate, or those of a log, with the hitches and the jitter of `options`.
[[nodiscard]] Schedule::Plan plan_of(const FrameOptions& options, Hertz rate,
                                     const std::shared_ptr<const LogTimeline>& trace = {});
/// One plan for each rate, and one more for the log that `--trace` names.
[[nodiscard]] std::vector<Schedule::Plan> plans_of(const Settings& settings, const std::vector<Hertz>& rates,
                                                   const Loader& loader);
/// The finish that `--time` or `--frames` gives; never, if neither does.
[[nodiscard]] Finish stated_finish(const Settings& settings);
/// The same for a run with no window, which must end. Refuses what a virtual clock cannot do.
[[nodiscard]] Finish offscreen_finish(const Settings& settings);
/// Refuses jitter of a period or more.
void check_jitter(const Settings& settings);

} // namespace framelab
