#include "modules/logs/reading/time_columns.hpp"

#include <algorithm>
#include <cctype>

namespace framelab::logs {
namespace {

using Words = std::initializer_list<std::string_view>;

bool has_any(const Header::Name& name, Words words) {
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return name.whole.find(word) != std::string::npos; });
}

bool is_any(const Header::Name& name, Words words) {
    return std::ranges::count(words, name.without_unit) > 0;
}

bool is_clock(const Header::Name& name) {
    // A coarse clock stands still for many rows, so only a plain name can vouch for it.
    const bool is_plain = is_any(name, {"t", "time", "timein", "date", "datetime"}) ||
                          has_any(name, {"elapsed", "timestamp"}) || name.whole == "seconds";
    return name.trend == Header::Trend::rises
               ? is_plain || has_any(name, {"time", "clock", "second"}) || name.whole == "s"
               : is_plain && name.trend == Header::Trend::never_falls;
}

} // namespace

Column clock_in(const Header& header) {
    const auto found = std::ranges::find_if(header.names(), is_clock);
    return found != header.names().end() ? header.at(found - header.names().begin()) : Column();
}

std::vector<Column> durations_in(const Header& header) {
    std::vector<Column> found;
    for (std::size_t i = 0; i < header.names().size(); ++i) {
        const Header::Name& name = header.names()[i];
        const bool has_unit = (name.unit != Unit::unstated && name.unit != Unit::fps) ||
                              (name.whole.starts_with("ms") && name.typed.size() > 2 &&
                               std::isupper(static_cast<unsigned char>(name.typed[2])) != 0);
        const bool is_named =
            has_any(name, {"time", "duration", "delta", "busy", "wait", "latency", "puactive"}) || is_any(name, {"dt"});
        if ((has_unit || is_named) && !is_clock(name)) {
            found.push_back(header.at(i));
        }
    }
    return found;
}

std::vector<TimeColumn> time_columns_in(const Header& header, Column frame_time) {
    constexpr std::size_t most_columns = 64;
    const bool has_gpu_busy = static_cast<bool>(header.find({"MsGPUBusy", "GPUBusy", "MsGPUActive", "GpuActive"}));
    std::vector<TimeColumn> found;
    for (const Column column : durations_in(header)) {
        const Header::Name& name = header.names()[column.index];
        const bool is_own_length = has_any(name, {"between"}) ||
                                   is_any(name, {"dt", "frame", "frametime", "delta", "deltatime"}) ||
                                   (column.index == frame_time.index && !has_any(name, {"busy"}));
        const bool is_display_time =
            has_any(name, {"displayed", "displaylatency", "photon", "animationerror", "animationtime", "flipdelay",
                           "sinceinput", "pclatency", "instrumented"});
        if (is_own_length || is_display_time || found.size() == most_columns) {
            continue;
        }
        // PresentMon's GPUTime includes the GPU's waits.
        const bool is_wait = has_any(name, {"wait", "present", "latency", "until", "idle", "sleep", "vsync", "swap"}) ||
                             (has_gpu_busy && has_any(name, {"gputime"}));
        const bool is_gpu_late = !has_gpu_busy && has_any(name, {"renderpresentlatency", "untilrendercomplete"});
        const Cause cause = !is_wait      ? has_any(name, {"gpu", "video"}) ? Cause::gpu : Cause::cpu
                            : is_gpu_late ? Cause::gpu
                            : has_any(name, {"inpresent", "cpuwait", "vsync", "swap"}) || is_any(name, {"present"})
                                ? Cause::present
                                : Cause::unknown;
        found.push_back({name.typed, column, cause, is_wait});
    }
    return found;
}

} // namespace framelab::logs
