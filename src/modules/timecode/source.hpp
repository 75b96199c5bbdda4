#pragma once

#include "engine/timing/schedule.hpp"
#include "modules/timecode/rate.hpp"

#include <optional>

namespace framelab::timecode {

/// Anything that tells the timecode.
class Source {
public:
    virtual ~Source() = default;
    [[nodiscard]] virtual Rate rate() const = 0;
    /// The frame of the day that it shows at a clock time; none while there is no signal.
    [[nodiscard]] virtual std::optional<FrameNumber> read(Duration clock) const = 0;
};

/// A generator with the faults of a real one.
class SimulatedSource final : public Source {
public:
    struct Jump {
        Duration at{};
        FrameNumber frames = 0;
    };
    struct Options {
        Rate rate{};
        FrameNumber start = 0;
        double phase = 0.5; ///< how far into its frame it is at time 0
        double drift_ppm = 0;
        std::vector<Jump> jumps{};
        std::vector<Episode> stops{};    ///< it stands still, and goes on from there
        std::vector<Episode> dropouts{}; ///< it runs on unheard
    };

    explicit SimulatedSource(Options options) : options_(std::move(options)) {}
    [[nodiscard]] Rate rate() const override { return options_.rate; }
    [[nodiscard]] std::optional<FrameNumber> read(Duration clock) const override;

private:
    Options options_;
};

} // namespace framelab::timecode
