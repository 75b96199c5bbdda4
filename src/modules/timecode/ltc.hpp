#pragma once

#include "engine/platform/input_file.hpp"
#include "engine/platform/progress.hpp"
#include "modules/timecode/source.hpp"

#include <memory>
#include <optional>

namespace framelab::timecode {

/// A recording of linear timecode, as stretches of consecutive frames. Its size does not grow with its length.
struct Recording {
    struct Stretch {
        FrameNumber first = 0;
        FrameNumber count = 0;
        Duration start{}; ///< of its first frame, in the audio
        Duration end{};   ///< of its last
    };

    Rate rate{};
    int channel = 1; ///< from 1
    int sample_rate = 0;
    Hertz measured{};
    std::vector<Stretch> stretches{}; ///< between two of them is a break

    [[nodiscard]] FrameNumber frames() const;
    [[nodiscard]] FrameNumber last() const { return stretches.back().first + stretches.back().count - 1; }
    /// The drift of the timecode against the audio's own clock.
    [[nodiscard]] double drift_ppm() const { return (measured.value / rate.fps().value - 1) * 1e6; }
};

/// Streams an audio file through libltc. With no `channel`, takes the one with the most frames. Errors name the file.
[[nodiscard]] Recording read_ltc(const Path& path, std::optional<int> channel, Progress& progress);

/// Plays a recording, from `phase` into its first frame.
class RecordedSource final : public Source {
public:
    RecordedSource(std::shared_ptr<const Recording> recording, double phase)
        : recording_(std::move(recording)), phase_(phase) {}
    [[nodiscard]] Rate rate() const override { return recording_->rate; }
    [[nodiscard]] std::optional<FrameNumber> read(Duration clock) const override;

private:
    std::shared_ptr<const Recording> recording_;
    double phase_;
};

} // namespace framelab::timecode
