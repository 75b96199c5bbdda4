// MSI Afterburner's hardware log. A row is a code, a date and time, and values: code 02 has their names and 80 a
// sample.

#include "core/text.hpp"
#include "logs/format.hpp"

#include <utility>

namespace framelab::formats {
namespace {

/// From "dd-mm-yyyy hh:mm:ss".
std::optional<Duration> time_of_day(std::string_view stamp) {
    const std::vector<std::string> parts = split(stamp.substr(stamp.rfind(' ') + 1), ':');
    double seconds = 0;
    for (const std::string& part : parts) {
        seconds = 60 * seconds + std::clamp(parse_number(part).value_or(0), 0.0, 60.0);
    }
    return parts.size() == 3 ? std::optional(from_seconds(seconds)) : std::nullopt;
}

} // namespace

std::optional<TableLayout> afterburner(const Header& header) {
    const Column rate = header.find({"Framerate"});
    if (!rate || header.find({"02", "2"}).index != 0) {
        return std::nullopt;
    }
    TableLayout layout{.format = "Afterburner", .frame_time = rate};
    layout.is_aside = [](const Cells& row) { return row[0] != "80" && parse_number(row[0]) != 2; };
    layout.sample_span = [last = std::optional<Duration>()](const Cells& row) mutable {
        constexpr Duration usual = 1s;
        constexpr Duration longest_period = 60s; // Any more is a pause in the logging.
        const std::optional<Duration> now = time_of_day(Column{1}.text(row));
        const std::optional<Duration> before = std::exchange(last, now);
        const Duration span = now && before ? (*now - *before + 24h) % 24h : usual;
        return span > longest_period ? usual : span;
    };
    layout.advice_on_samples = "PresentMon or CapFrameX logs every frame";
    return layout;
}

} // namespace framelab::formats
