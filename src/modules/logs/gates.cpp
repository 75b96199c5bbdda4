#include "modules/logs/gates.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "modules/logs/changes.hpp"

namespace framelab::logs {

std::vector<std::string> Gates::missed_by(const Diagnosis& log, const Diagnosis* baseline) const {
    const char* gate = max_stutters   ? "--max-stutters"
                       : max_frame_ms ? "--max-frame"
                       : max_p99_ms   ? "--max-p99"
                                      : nullptr;
    if (gate != nullptr && log.log.sampled) {
        fail("{}: the log's rows are samples, which hide single frames; only --min-fps and --max-worse can judge them",
             gate);
    }
    if (const std::size_t rows = log.log.skipped_rows + log.log.frames_read;
        (gate != nullptr || max_worse_percent) && 10 * log.log.skipped_rows > rows) {
        fail("{}: {} of the log's {} rows have no frame time, so it cannot judge single frames",
             gate != nullptr ? gate : "--max-worse", with_commas(log.log.skipped_rows), with_commas(rows));
    }
    if (max_worse_percent && baseline == nullptr) {
        fail("--max-worse: needs two logs, the baseline first");
    }
    const LogStatistics& statistics = log.statistics;
    std::vector<std::string> missed;
    if (min_fps && statistics.mean.value < *min_fps) {
        missed.push_back(fmt::format("--min-fps {:g}: the mean is {:.5g} fps", *min_fps, statistics.mean.value));
    }
    if (max_p99_ms && statistics.p99() > from_milliseconds(*max_p99_ms)) {
        missed.push_back(fmt::format("--max-p99 {:g}: the 99th percentile is {:.5g} ms", *max_p99_ms,
                                     in_milliseconds(statistics.p99())));
    }
    if (max_frame_ms && statistics.longest_gap() > from_milliseconds(*max_frame_ms)) {
        missed.push_back(fmt::format("--max-frame {:g}: the longest gap is {:.5g} ms", *max_frame_ms,
                                     in_milliseconds(statistics.longest_gap())));
    }
    if (max_stutters && static_cast<double>(log.stutters.size()) > *max_stutters) {
        missed.push_back(
            fmt::format("--max-stutters {:g}: it has {}", *max_stutters, counted(log.stutters.size(), "stutter")));
    }
    if (!max_worse_percent) {
        return missed;
    }
    for (const Change& change : changes_between(*baseline, log)) {
        const double worse = change.percent().value_or(0) * (change.more_is_better ? -1 : 1);
        if ((change.key == "mean_fps" || change.key == "p99_ms") && worse > *max_worse_percent + 1e-9) {
            missed.push_back(fmt::format("--max-worse {:g}: {} went from {:.5g} to {:.5g}, which is {:.3g}% worse",
                                         *max_worse_percent, change.label, change.before, change.after, worse));
        }
    }
    return missed;
}

} // namespace framelab::logs
