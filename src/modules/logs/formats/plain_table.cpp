// framelab's own CSV, and any table that has a column with a telling name.

#include "engine/core/error.hpp"
#include "engine/timing/percentile.hpp"
#include "modules/logs/reading/format.hpp"

#include <numeric>

namespace framelab::logs::formats {

std::optional<TableLayout> plain_table(const Header& header) {
    if (const Column own = header.find({"frame_ms"})) {
        return with_known_columns(header, "framelab", own);
    }
    Column frame_time = header.find({"FrameTime", "FrameTimeMs", "FrameTimePresentedAvg"});
    if (const Column delta = header.find({"dt", "Delta", "DeltaTime"}); !frame_time && delta.unit != Unit::unstated) {
        frame_time = delta;
    }
    if (!frame_time && clock_in(header)) {
        frame_time = {header.find({"FPS", "Framerate"}).index, Unit::fps};
    }
    if (!frame_time) {
        return std::nullopt;
    }
    TableLayout layout = with_known_columns(header, "table of frame times", frame_time);
    layout.is_vague = true;
    return layout;
}

void settle_vague(TableLayout& layout, const std::vector<double>& values) {
    constexpr std::size_t enough_to_judge = 5;
    constexpr std::size_t enough_to_call_a_trend = 20;
    Column& column = layout.frame_time;
    if (values.size() < enough_to_judge || column.unit == Unit::fps) {
        return;
    }
    if (column.unit == Unit::unstated && std::adjacent_find(values.begin(), values.end(), [](double a, double b) {
                                             return b != a + 1;
                                         }) == values.end()) {
        fail("its values count up by one, so they are frame numbers and not times; take others with --column NAME");
    }
    if (layout.is_running_total) {
        // The same header may stand over frame times. A clock falls back only where logs were joined.
        const auto rises = std::inner_product(values.begin() + 1, values.end(), values.begin(), std::ptrdiff_t{0},
                                              std::plus(), std::greater());
        layout.is_running_total = 5 * rises >= 4 * (std::ssize(values) - 1);
        return;
    }
    // Frames that only ever get longer, by 2 ms or more each, are a clock.
    const double rise = column.to_milliseconds(values.back() - values.front()) / static_cast<double>(values.size() - 1);
    const bool rises = std::adjacent_find(values.begin(), values.end(), std::greater_equal()) == values.end() &&
                       (values.size() >= enough_to_call_a_trend || values.front() == 0);
    if (column.unit != Unit::unstated) {
        layout.is_running_total = rises && rise >= 2;
        return;
    }
    constexpr std::string_view cure = "say what they are with --unit s|ms|us|ns|fps, or take others with --column NAME";
    if (rises && (rise >= 2 || rise < 0.2)) {
        fail("its values only rise, so they look like running times, in no stated unit; {}", cure);
    }
    if (const double usual = median(values); (usual > 0 && usual < 0.2) || usual > 2000) {
        fail("its values are around {:g}, which is no likely frame time in milliseconds; {}", usual, cure);
    }
}

} // namespace framelab::logs::formats
