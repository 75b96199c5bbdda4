#include "engine/run/frame_source.hpp"

#include "engine/run/archive.hpp"
#include "engine/run/simulated_display.hpp"

namespace framelab {
namespace {

/// With no cap, frames are planned so short that they are always due.
constexpr Hertz uncapped{100'000};

/// Frames that follow a schedule, or aim at it on a real clock.
class ScheduledFrames final : public FrameSource {
public:
    ScheduledFrames(const FrameOptions& options, std::shared_ptr<const Trace> trace)
        : FrameSource(options, std::move(trace)), cap_(options.cap) {}

    [[nodiscard]] std::unique_ptr<FrameSource> clone() const override {
        return std::make_unique<ScheduledFrames>(*this);
    }

    bool configure(const Settings& settings, const Snapshot& present) override {
        const auto options = settings.as<FrameOptions>();
        if (std::exchange(cap_, options.cap) != options.cap) {
            // A lower cap is likely to be reached, and a higher one is not until frames show it.
            recent_plan_ = cap_.value_or(uncapped).period();
            recent_delta_ = std::max(std::min(recent_delta_, present.frame.delta), recent_plan_);
        }
        replan(options);
        return !settings.as<PresentConfig>().is_on();
    }

    [[nodiscard]] Duration planned_length(const Snapshot& present) const override {
        return schedule_.length_of(present.frame, present.work());
    }
    [[nodiscard]] bool is_hitch(const Frame& present) const override { return schedule_.is_hitch(present); }

    void step(Snapshot& present, std::optional<Duration> measured) override {
        Frame& frame = present.frame;
        const Duration planned = schedule_.advance(frame, present.work());
        const Duration delta = std::max(measured.value_or(planned), 1ns);
        const int memory = frame.index == 0 || delta == planned ? 1 : 8;
        recent_delta_ += (delta - recent_delta_) / memory;
        recent_plan_ += (planned - recent_plan_) / memory;
        frame = {frame.index + 1, frame.time + delta, delta};
        present.simulation->step(frame);
    }

    [[nodiscard]] std::optional<Hertz> rate_short_of_cap() const override {
        constexpr double tolerance = 1.05;
        return recent_delta_ > scaled(recent_plan_, tolerance) && recent_delta_ > 0ns
                   ? std::optional(Hertz{1 / in_seconds(recent_delta_)})
                   : std::nullopt;
    }

    void archive(const Archive& state, const Frame& /*present*/) override {
        if (state.has("recent_ns")) {
            state["recent_ns"].values(recent_delta_, recent_plan_);
        }
    }

private:
    std::optional<Hertz> cap_;
    Duration recent_delta_{}; ///< a running mean since the cap was set, and then that of what was planned
    Duration recent_plan_{};
};

} // namespace

void FrameSource::replan(const FrameOptions& options) {
    schedule_.replan(plan_of(options, options.cap.value_or(uncapped), trace_));
}

Cloned<FrameSource> make_frame_source(const Settings& settings, std::shared_ptr<const Trace> trace,
                                      const Snapshot& present) {
    if (settings.as<PresentConfig>().is_on()) {
        return Cloned<FrameSource>(std::make_unique<SimulatedDisplay>(settings, std::move(trace), present));
    }
    return Cloned<FrameSource>(std::make_unique<ScheduledFrames>(settings.as<FrameOptions>(), std::move(trace)));
}

Schedule::Plan plan_of(const FrameOptions& options, Hertz rate, const std::shared_ptr<const Trace>& trace) {
    return {.rate = rate,
            .hitches = options.hitches,
            .regular_hitch = {options.hitch_every, options.hitch_length},
            .jitter = options.jitter,
            .seed = options.seed,
            .log = {trace, trace ? &trace->steps : nullptr}};
}

} // namespace framelab
