#include "modules/timecode/rate.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <array>
#include <regex>

namespace framelab::timecode {
namespace {

constexpr std::array<Rate, 10> known_rates{{
    {"23.976", 24000, 1001},
    {"24", 24},
    {"25", 25},
    {"29.97", 30000, 1001},
    {"29.97df", 30000, 1001, true},
    {"30", 30},
    {"50", 50},
    {"59.94", 60000, 1001},
    {"59.94df", 60000, 1001, true},
    {"60", 60},
}};

FrameNumber within_day(FrameNumber frame, const Rate& rate) {
    const FrameNumber day = rate.frames_per_day();
    return (frame % day + day) % day;
}

} // namespace

FrameNumber Rate::unwrapped(FrameNumber frame, FrameNumber near) const {
    const FrameNumber half_day = frames_per_day() / 2;
    return near + within_day(frame - near + half_day, *this) - half_day;
}

std::span<const Rate> all_rates() {
    return known_rates;
}

Rate find_rate(std::string_view name) {
    const std::string wanted = lower(name);
    std::vector<std::string> names;
    for (const Rate& rate : known_rates) {
        if (rate.name == wanted) {
            return rate;
        }
        names.emplace_back(rate.name);
    }
    if (wanted.ends_with("df")) {
        fail("drop-frame exists only as 29.97df and 59.94df, where leaving out whole labels each minute keeps up with "
             "the clock");
    }
    fail("expected one of {}{}", join(names, ", "), suggestion(name, names));
}

Label label_of(FrameNumber frame, const Rate& rate) {
    const FrameNumber per_second = rate.labels_per_second();
    const FrameNumber dropped = rate.dropped_per_minute();
    frame = within_day(frame, rate);
    const FrameNumber tens = frame / rate.frames_per_ten_minutes();
    const FrameNumber short_minutes =
        std::max<FrameNumber>(frame % rate.frames_per_ten_minutes() - dropped, 0) / (60 * per_second - dropped);
    const FrameNumber count = frame + dropped * (9 * tens + short_minutes);
    const auto seconds = static_cast<int>(count / per_second);
    return {seconds / 3600, seconds / 60 % 60, seconds % 60, static_cast<int>(count % per_second)};
}

FrameNumber frame_of(const Label& label, const Rate& rate) {
    if (label.hours > 23 || label.minutes > 59 || label.seconds > 59) {
        fail("does not exist: hours end at 23, and minutes and seconds at 59");
    }
    if (label.frames >= rate.labels_per_second()) {
        fail("does not exist: at {} the frames end at {}", rate.name, rate.labels_per_second() - 1);
    }
    if (label.minutes % 10 != 0 && label.seconds == 0 && label.frames < rate.dropped_per_minute()) {
        fail("does not exist: drop-frame leaves out the first {} labels of each minute but every tenth",
             rate.dropped_per_minute());
    }
    const FrameNumber minutes = 60 * label.hours + label.minutes;
    return (60 * minutes + label.seconds) * rate.labels_per_second() + label.frames -
           rate.dropped_per_minute() * (minutes - minutes / 10);
}

std::string print_label(FrameNumber frame, const Rate& rate) {
    const Label label = label_of(frame, rate);
    return fmt::format("{:02}:{:02}:{:02}{}{:02}", label.hours, label.minutes, label.seconds,
                       rate.drop_frame ? ';' : ':', label.frames);
}

FrameNumber parse_label(std::string_view text, const Rate& rate) {
    static const std::regex pattern(R"((\d\d?)[:;](\d\d?)[:;](\d\d?)[:;.](\d{1,3}))");
    const std::string label(trim(text));
    std::smatch parts;
    if (!std::regex_match(label, parts, pattern)) {
        fail("is not a label: expected HH:MM:SS:FF and nothing after it, with ':', ';' or '.' before the frames");
    }
    return frame_of({std::stoi(parts[1]), std::stoi(parts[2]), std::stoi(parts[3]), std::stoi(parts[4])}, rate);
}

} // namespace framelab::timecode
