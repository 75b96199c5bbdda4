#include "modules/code/ships/lessons.hpp"

#include "modules/code/script/sandbox.hpp"

#include <algorithm>
#include <array>

namespace framelab::code::ships {
namespace {

/// Keeps a blow-up within what can be drawn and written down.
double tamed(double value) {
    constexpr double huge = 1e30;
    return std::isnan(value) ? huge : std::clamp(value, -huge, huge);
}

Samples whole_run(const Attempt& attempt) {
    return attempt.run(frame_times(attempt.plan, attempt.lesson.length));
}

/// Where no frame falls exactly at the end, between the two around it.
double value_at_end(const Attempt& attempt) {
    const Samples samples = whole_run(attempt);
    const Sample before = samples[samples.size() - 2];
    return std::lerp(before.value, samples.back().value,
                     in_seconds(attempt.lesson.length - before.time) / in_seconds(samples.back().time - before.time));
}

template <bool EitherWay>
double furthest(const Attempt& attempt) {
    double most = 0;
    for (const auto& [time, value] : whole_run(attempt)) {
        most = time <= attempt.lesson.length ? std::max(most, EitherWay ? std::abs(value) : value) : most;
    }
    return most;
}

/// Where no frame falls exactly there, the last one is cut short.
double value_after_a_tenth(const Attempt& attempt) {
    std::vector<Duration> times = frame_times(attempt.plan, 100ms - 1ns);
    times.back() = 100ms;
    return attempt.run(times).back().value;
}

double share_through_wall(const Attempt& attempt) {
    constexpr int starts = 1000;
    const Duration period = attempt.plan.rate.period();
    std::vector<Duration> times = frame_times(attempt.plan, 1s + 2 * period);
    times.pop_back();
    Sandbox sandbox(attempt.code);
    int through = 0;
    for (int i = 0; i < starts; ++i, sandbox.restart()) {
        attempt.progress.report("Running the code", static_cast<double>(i) / starts);
        sandbox.set("x", sandbox.number("x") - (i + 0.5) / starts * wall_speed * in_seconds(period));
        for (std::size_t frame = 1; frame < times.size(); ++frame) {
            sandbox.update(times[frame] - times[frame - 1]);
        }
        through += sandbox.number("x") > wall_start + wall_thickness ? 1 : 0;
    }
    return static_cast<double>(through) / starts;
}

double repeats_in_second_second(const Attempt& attempt) {
    const Samples samples = whole_run(attempt);
    int repeats = 0;
    for (std::size_t i = 1; i + 1 < samples.size(); ++i) {
        repeats += samples[i].time > 1s && samples[i].value == samples[i - 1].value ? 1 : 0;
    }
    return repeats;
}

double cruising(double seconds, double /*start*/) {
    return 300 * seconds;
}

} // namespace

Samples Attempt::run(const std::vector<Duration>& times, double setback) const {
    Sandbox sandbox(code);
    if (setback != 0) {
        sandbox.set(lesson.variable, sandbox.number(lesson.variable) - setback);
    }
    Samples samples;
    for (const Duration time : times) {
        if (!samples.empty()) {
            sandbox.update(time - samples.back().time);
        }
        samples.push_back({time, tamed(sandbox.number(lesson.variable))});
        progress.report("Running the code", in_seconds(time) / in_seconds(times.back() + 1ns));
    }
    return samples;
}

double Attempt::largest_error() const {
    // An event that is due exactly on a frame may fall on either side of it.
    constexpr double rounding = 1e-5;
    const Samples samples = whole_run(*this);
    const auto error_behind = [&](Duration delay) {
        double largest = 0;
        for (const auto& [time, value] : samples) {
            const double seconds = in_seconds(time - delay);
            const auto [least, most] =
                std::minmax({lesson.exact(seconds - rounding, 0), lesson.exact(seconds + rounding, 0)});
            largest = seconds < 0 || time > lesson.length ? largest : std::max({largest, least - value, value - most});
        }
        return largest;
    };
    return std::min(error_behind(0ns), error_behind(lesson.allowed_delay));
}

std::span<const Lesson> lessons() {
    using enum Lesson::Drawing;
    static const std::array<Lesson, 9> all{{
        {"cruise",
         "A step per frame makes speed depend on the frame rate",
         "x",
         track,
         2s,
         cruising,
         {"distance after 2 s", "units", 0, value_at_end, 600},
         0.5,
         {"A faster machine calls update more often.",
          "The ship should move 300 units a second, and dt is the share of a second that this frame takes."}},
        {"jump",
         "Multiplying by dt is not enough: slow machines jump lower",
         "y",
         path,
         1s,
         [](double t, double /*start*/) { return 600 * t - 600 * t * t; },
         {"apex", "units", 1, furthest<false>, 150},
         0.75,
         {"The speed changes during a frame, but the step uses only one value of it.",
          "Move by the mean of the speeds before and after gravity has acted."}},
        {"follow",
         "A lerp by dt is faster on slow machines, or overshoots",
         "x",
         track,
         500ms,
         [](double t, double /*start*/) { return 1 - std::exp(-20 * t); },
         {"gap closed after 0.1 s", "%", 1, value_after_a_tenth, 1 - std::exp(-2.0)},
         0.005,
         {"Two short frames must close as much of the gap as one long one.",
          "The share that is left after dt is math.exp(-RATE * dt)."}},
        {"wall",
         "A long step jumps over a thin wall",
         "x",
         wall,
         1s,
         [](double t, double start) { return std::min(start + wall_speed * t, wall_start); },
         {"starts passing through", "%", 0, share_through_wall, 0},
         3,
         {"A long step starts before the wall, and ends behind it.",
          "Ask whether the step crosses the wall, and not whether it ends in it."}},
        {"judder",
         "Ticks repeat frames; a blend is smooth, one tick behind",
         "x",
         speed,
         2s,
         cruising,
         {"repeated frames", "a second", 0, repeats_in_second_second, 0},
         0.1,
         {"A frame that runs no tick draws the ship where it was.",
          "Blend the last two ticks by the share of a tick that is left over."},
         Hertz{60}.period()},
        {"uptime",
         "After three days, a float clock runs fast, slow or not at all",
         "t",
         track,
         10s,
         [](double t, double /*start*/) { return t; },
         {"counted in 10 s", "s", 2, value_at_end, 10},
         0.01,
         {"Near 262,144, a 32-bit float can only change in steps of 1/32.",
          "Keep the clock in Lua's own numbers, which have 64 bits."}},
        {"damping",
         "A factor per frame brakes harder on fast machines",
         "v",
         path,
         500ms,
         [](double t, double /*start*/) { return 600 * std::pow(0.9, 60 * t); },
         {"speed after 0.5 s", "units/s", 1, value_at_end, 600 * std::pow(0.9, 30)},
         3,
         {"The factor is right for a frame of 1/60 s. What is it for two such frames?",
          "Raise the factor to the power of 60 * dt."}},
        {"cooldown",
         "A timer that is reset loses its remainder, and fires less often",
         "shots",
         path,
         4s,
         [](double t, double /*start*/) { return std::floor((t + 1e-6) / 0.13); },
         {"fired in 4 s", "shots", 0, value_at_end, 30},
         0.01,
         {"A frame seldom ends just as the wait does, and the rest of it is thrown away.",
          "Add RELOAD to the wait, and do so for as long as a shot is due."}},
        {"spring",
         "A stiff spring blows up when its steps are long",
         "x",
         path,
         1s,
         [](double t, double /*start*/) { return std::cos(std::sqrt(500) * t); },
         {"widest swing", "units", 2, furthest<true>, 1},
         0.06,
         {"Each step is only right while it is short.", "Cut each frame into steps of a millisecond or less."}},
    }};
    return all;
}

} // namespace framelab::code::ships
