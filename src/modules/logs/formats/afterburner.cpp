// MSI Afterburner's hardware log. A row is a code, a date and time, and values: code 02 has their names and 80 a
// sample.

#include "engine/core/text.hpp"
#include "modules/logs/reading/format.hpp"

namespace framelab::logs::formats {

std::optional<TableLayout> afterburner(const Header& header) {
    const Column rate = header.find({"Framerate"});
    if (!rate || header.find({"02", "2"}).index != 0) {
        return std::nullopt;
    }
    TableLayout layout{.format = "Afterburner", .frame_time = rate, .clock = {1}, .has_samples = true};
    layout.is_aside = [](const Cells& row) { return row[0] != "80" && parse_number(row[0]) != 2; };
    layout.advice_on_samples = "PresentMon or CapFrameX logs every frame";
    return layout;
}

} // namespace framelab::logs::formats
