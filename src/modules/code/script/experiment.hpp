// Running code on lists of frames, and recording its variables.
#pragma once

#include "engine/platform/progress.hpp"
#include "engine/run/code.hpp"
#include "modules/code/script/curve.hpp"

#include <functional>

namespace framelab::code {

/// When frames start, from 0.
using FrameTimes = std::vector<Duration>;

/// Frames of one length, up to `end`.
[[nodiscard]] FrameTimes steady_frames(Duration length, Duration end);

[[nodiscard]] Duration longest_step(const FrameTimes& times);

/// What one run of the code did.
struct Recording {
    FrameTimes times;
    std::vector<double> initial{};                         ///< at each of the watcher's places
    std::map<std::size_t, std::vector<double>> changing{}; ///< each frame's value, at the places where that changed
    std::int64_t random_draws = 0;                         ///< in its frames, so not at the top level
    std::int64_t frames_drawing_again = 0;                 ///< which drew a random number, as the frame before did
    std::int64_t instructions = 0;
};

/// Runs one piece of code on any frames, and watches it.
class Experiment {
public:
    struct Variation {
        std::int64_t seed = 0; ///< of the random numbers in its frames. Those at the top level stay the same
        Watcher::Nudge nudge{};
        FrameTimes nudged_after{}; ///< the frames after which it is made
    };

    /// Makes the reference run, and one with steps twice as long.
    Experiment(const Code& code, Watcher watcher, Duration time, Progress& progress);

    [[nodiscard]] Recording record(FrameTimes times, const Variation& variation);
    [[nodiscard]] Recording record(FrameTimes times) { return record(std::move(times), {}); }
    /// Runs frames that the user did not ask for, on which a fault in the code is only a lack of evidence.
    [[nodiscard]] std::optional<Recording> probe(FrameTimes times, const Variation& variation);
    /// A variable in a probe with no variation, which is kept.
    [[nodiscard]] std::optional<Curve> probed(std::size_t place, const FrameTimes& times);
    /// The same with frames of one length. By default it lasts as long as the other runs.
    [[nodiscard]] std::optional<Curve> steady(std::size_t place, Duration length, std::int64_t frames = 0) {
        return probed(place, steady_frames(length, frames > 0 ? frames * length : time_));
    }
    /// How far nudges after some frames leave a variable from where it would have been, in nudges.
    [[nodiscard]] std::optional<std::vector<double>> response(const FrameTimes& times, Watcher::Nudge nudge,
                                                              const FrameTimes& after);
    enum class Recovery {
        none,    ///< a nudge stays as it is, or is gone at once
        alike,   ///< it dies away as it does in much shorter frames
        unalike, ///< it dies away at another pace, as in a lerp
    };
    /// What becomes of a small nudge in these frames. `tolerance` is in percent of the nudge.
    [[nodiscard]] Recovery recovery(std::size_t place, std::span<const Duration> frames, double tolerance);
    /// Runs it without watching, but for the last frame by each of `moments`.
    void sample(const FrameTimes& times, std::int64_t seed, std::span<const Duration> moments,
                const std::function<void(std::size_t moment, const std::vector<double>& values)>& see);

    /// It must not outlive the recording.
    [[nodiscard]] Curve curve(const Recording& recording, std::size_t place) const;
    [[nodiscard]] const Recording& reference() const { return reference_; }
    /// A run with steps twice as long as the reference's, which shows how a value scales with the step.
    [[nodiscard]] const Recording& doubled() const { return doubled_; }
    [[nodiscard]] const Watcher& watcher() const { return watcher_; }
    [[nodiscard]] Duration time() const { return time_; }

private:
    const Code& code_;
    Duration time_;
    Progress& progress_;
    Watcher watcher_;
    Recording reference_;
    Recording doubled_;
    std::map<FrameTimes, std::optional<Recording>> probes_;
};

} // namespace framelab::code
