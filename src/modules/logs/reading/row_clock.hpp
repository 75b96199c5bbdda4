#pragma once

#include "engine/core/time.hpp"
#include "modules/logs/reading/header.hpp"

namespace framelab::logs {

/// A table's own clock: an elapsed time, a timestamp or the time of day. Where it runs faster than the rows' frame
/// times, there are frames between the rows, and the rows are samples.
class RowClock {
public:
    /// Takes each row in turn. `frame` is its frame time, and zero for a row that is not kept.
    void add(const Column& clock, const Cells& row, Duration frame);

    [[nodiscard]] bool outruns_frames() const;
    /// For each row that was kept, the time since the row before it.
    [[nodiscard]] std::vector<Duration> spans() const;

private:
    /// The rows from one change of the clock to the next, of which a coarse clock has several.
    struct Tick {
        float step = 0; ///< in the clock's unit; zero where it is not known
        float frames_ms = 0;
        std::uint32_t rows = 0;
        std::uint32_t kept_rows = 0;
    };

    [[nodiscard]] double milliseconds_per_unit() const;

    std::vector<Tick> ticks_;
    std::optional<double> last_;
    Unit unit_ = Unit::unstated;
};

} // namespace framelab::logs
