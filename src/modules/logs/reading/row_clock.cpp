#include "modules/logs/reading/row_clock.hpp"

#include "engine/core/text.hpp"
#include "engine/timing/percentile.hpp"

namespace framelab::logs {
namespace {

/// In seconds, from "12:00:05.250", with or without a date before it.
std::optional<double> time_of_day(std::string_view text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) {
        return std::nullopt;
    }
    text.remove_prefix(text.find_last_not_of("0123456789", std::max<std::size_t>(colon, 1) - 1) + 1);
    double seconds = 0;
    for (const std::string& part : split(text.substr(0, text.find_first_not_of("0123456789:.,")), ':')) {
        seconds = 60 * seconds + parse_cell(part).value_or(0);
    }
    return seconds;
}

} // namespace

void RowClock::add(const Column& clock, const Cells& row, Duration frame) {
    const std::optional<double> of_day = time_of_day(clock.text(row));
    const std::optional<double> now = of_day ? of_day : clock.number(row);
    if (ticks_.empty() || (now && now != last_)) {
        // A clock that goes back has passed midnight, or belongs to another log that was joined on.
        const double step = now && last_ ? *now - *last_ + (of_day && *now < *last_ ? in_seconds(24h) : 0) : 0;
        ticks_.push_back({static_cast<float>(std::clamp(step, 0.0, 1e30))});
        unit_ = of_day ? Unit::s : clock.unit;
        last_ = now;
    }
    Tick& tick = ticks_.back();
    tick.frames_ms += static_cast<float>(in_milliseconds(frame));
    ++tick.rows;
    tick.kept_rows += frame > 0ns ? 1 : 0;
}

double RowClock::milliseconds_per_unit() const {
    if (unit_ != Unit::unstated) {
        return Column{0, unit_}.to_milliseconds(1);
    }
    std::vector<double> ratios; // A freeze has no frame time to go by.
    for (const Tick& tick : ticks_) {
        if (tick.step > 0 && tick.frames_ms > 1e-3) {
            ratios.push_back(tick.step / tick.frames_ms);
        }
    }
    const double ratio = ratios.empty() ? 1 : median(ratios);
    if (std::abs(ratio / 1e4 - 1) < 0.02) {
        return 1e-4; // Windows counts in steps of 100 ns.
    }
    // The smallest unit in which the clock is not slower than the frames.
    return std::pow(1000, std::clamp(std::ceil(std::log10(0.8 / ratio) / 3), -2.0, 1.0));
}

bool RowClock::outruns_frames() const {
    // Most steps must, since a log of every frame may still have a pause in it.
    const double unit = milliseconds_per_unit();
    int lead = 0;
    for (const Tick& tick : ticks_) {
        lead += tick.step == 0 || tick.kept_rows == 0 ? 0 : tick.step * unit > 1.25 * tick.frames_ms ? 1 : -1;
    }
    return lead > 0;
}

std::vector<Duration> RowClock::spans() const {
    const double unit = milliseconds_per_unit();
    const auto per_row = [&](const Tick& tick) {
        return from_milliseconds(std::min(tick.step * unit / tick.rows, 1e9));
    };
    std::vector<Duration> all;
    for (const Tick& tick : ticks_) {
        if (tick.step > 0) {
            all.push_back(per_row(tick));
        }
    }
    const Duration usual = all.empty() ? 1s : median(all);
    const Duration pause_in_logging = std::max<Duration>(60s, 2 * usual);
    all.clear();
    for (const Tick& tick : ticks_) {
        all.insert(all.end(), tick.kept_rows,
                   tick.step == 0 || per_row(tick) > pause_in_logging ? usual : per_row(tick));
    }
    return all;
}

} // namespace framelab::logs
