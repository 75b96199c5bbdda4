#include "engine/core/text.hpp"
#include "modules/logs/reading/format.hpp"

#include <utility>

namespace framelab::logs::formats {

std::optional<TableLayout> mangohud(const Header& header) {
    const Column fps = header.find({"fps"});
    const Column frame_time = header.find({"frametime"});
    // A game's own table may have these two as well, beside a clock of its own.
    if (!fps || !frame_time || (clock_in(header) && !header.find({"elapsed"}))) {
        return std::nullopt;
    }
    TableLayout layout = with_known_columns(header, "MangoHud", frame_time);
    layout.clock = header.find({"elapsed"});
    layout.clock.unit = layout.clock.unit == Unit::unstated ? Unit::ns : layout.clock.unit;
    layout.clock_starts_with_game = true;
    layout.advice_on_samples = "set MangoHud's log_interval to 0 to log every frame";
    // Where logs were joined, two rows describe the machine again.
    layout.is_aside = [frame_time, under_names = false](const Cells& row) mutable {
        const bool is_names = lower(row[0]) == "os";
        return (std::exchange(under_names, is_names) && !frame_time.number(row)) || is_names;
    };
    if (frame_time.unit == Unit::unstated) {
        // Old versions write microseconds and new ones milliseconds; fps times frame time tells which.
        layout.length_ms = [fps, factor = 0.0](const Cells& row, double number) mutable {
            if (const double product = fps.number(row).value_or(0) * number; factor == 0 && product > 0) {
                factor = std::pow(1000, std::clamp(std::round(1 - std::log10(product) / 3), -2.0, 1.0));
            }
            // Until a row tells, a frame is more likely to last over 500 microseconds than over half a second.
            return number * (factor > 0 ? factor : number > 500 ? 0.001 : 1);
        };
    }
    return layout;
}

} // namespace framelab::logs::formats
