#include "modules/code/script/curve.hpp"

#include "modules/code/script/thresholds.hpp"

#include <algorithm>
#include <array>

namespace framelab::code {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double entirely = 100;

} // namespace

std::pair<double, double> Curve::extent() const {
    std::pair ends(infinity, -infinity);
    for (const double value : values) {
        ends = is_number(value) ? std::pair(std::min(ends.first, value), std::max(ends.second, value)) : ends;
    }
    return ends.first <= ends.second ? ends : std::pair(0.0, 0.0);
}

double Curve::step(std::size_t frame) const {
    if (is_discrete) {
        return values[frame] != values[frame - 1] ? 1 : 0;
    }
    return is_number(values[frame]) && is_number(values[frame - 1]) ? values[frame] - values[frame - 1] : 0;
}

double Curve::distance() const {
    double sum = 0;
    for (std::size_t frame = 1; frame < values.size(); ++frame) {
        sum += std::abs(step(frame));
    }
    return sum;
}

std::size_t Curve::changes() const {
    std::size_t count = 0;
    for (std::size_t frame = 1; frame < values.size(); ++frame) {
        count += are_equal(values[frame], values[frame - 1]) ? 0 : 1;
    }
    return count;
}

double Curve::mean_size() const {
    double sum = 0;
    for (const double value : std::span(values).subspan(1)) {
        sum += is_number(value) ? std::abs(value) : 0;
    }
    return sum / static_cast<double>(values.size());
}

bool Curve::is_whole() const {
    return std::all_of(values.begin(), values.end(), [](double value) { return value == std::floor(value); });
}

std::optional<double> error_at(const Curve& run, std::size_t frame, const Curve& reference, const Leeway& leeway) {
    const double value = run.values[frame];
    const Duration time = run.times[frame] + leeway.shift;
    if (time < 0ns || time > reference.times.back()) {
        return 0;
    }
    const auto first = static_cast<std::size_t>(
        std::max<std::int64_t>((time - leeway.window + reference_step - 1ns) / reference_step, 0));
    const std::size_t end =
        std::min(static_cast<std::size_t>((time + leeway.window) / reference_step) + 1, reference.values.size());
    double low = infinity;
    double high = -infinity;
    for (const double near : std::span(reference.values).subspan(first, end - first)) {
        if (are_equal(near, value)) {
            return 0;
        }
        low = is_number(near) ? std::min(low, near) : low;
        high = is_number(near) ? std::max(high, near) : high;
    }
    if (!std::isfinite(value)) {
        return infinity;
    }
    if (reference.comes_and_goes && (value == absent || low > high)) {
        return 0;
    }
    if (run.is_discrete || value == absent || low > high) {
        return std::nullopt;
    }
    // A value that wraps around gets up to one step further than any frame of the reference shows.
    const double entering = end - first > 2 ? reference.step(first + 1) : 0;
    const bool wraps =
        entering * (reference.values[end - 1] - reference.values[first]) < 0 && high - low > 2 * std::abs(entering);
    const double error = std::max(low - value, value - high) - leeway.slack - (wraps ? std::abs(entering) : 0);
    return error > 1e-9 + 1e-12 * std::abs(value) ? error : 0;
}

double spread_of(const Curve& run, const Curve& reference, const Leeway& leeway, std::span<const std::size_t> frames) {
    const double range = reference.range();
    double spread = 0;
    for (std::size_t i = 0; i < (frames.empty() ? run.values.size() : frames.size()); ++i) {
        const std::optional<double> error = error_at(run, frames.empty() ? i : frames[i], reference, leeway);
        const bool has_no_scale = !error || (range == 0 && *error > 0 && *error < infinity);
        spread = std::max(spread, has_no_scale ? entirely : *error > 0 ? entirely * (*error / range) : 0);
    }
    return spread;
}

double spread_with_lag(const Curve& run, const Curve& reference, Duration frame) {
    constexpr int shifts = 8;
    double spread = spread_of(run, reference);
    for (int shift = -shifts; shift <= shifts; ++shift) {
        spread = std::min(
            spread, spread_of(run, reference, {.window = 1ms + frame / (2 * shifts), .shift = frame * shift / shifts}));
    }
    return spread;
}

bool has_level_error(const Curve& run, const Curve& reference) {
    std::array<double, 2> worst_of_half{};
    for (std::size_t i = 0; i < run.values.size(); ++i) {
        double& worst = worst_of_half.at(2 * i < run.values.size() ? 0 : 1);
        worst = std::max(worst, error_at(run, i, reference).value_or(infinity));
    }
    return worst_of_half[1] < level_growth * worst_of_half[0] && worst_of_half[0] < level_growth * worst_of_half[1];
}

bool take_equal_steps(const Curve& a, const Curve& b) {
    const auto are_near = [](double x, double y) { return x != 0 && std::abs(x - y) < 1e-6 * std::abs(x); };
    const auto first_repeated = [&](const Curve& curve) {
        std::size_t frame = 2;
        for (; frame < curve.values.size() && !are_near(curve.step(frame - 1), curve.step(frame)); ++frame) {
        }
        return frame < curve.values.size() ? curve.step(frame) : 0;
    };
    return !a.is_discrete && are_near(first_repeated(a), first_repeated(b));
}

std::vector<std::size_t> events_in(const Curve& reference) {
    const std::size_t count = reference.values.size();
    // The third difference of smooth motion is small, and much the same from one frame to the next.
    std::vector<double> jolts(count + 4);
    for (std::size_t frame = 3; frame < count; ++frame) {
        jolts[frame] = std::abs(reference.step(frame) - 2 * reference.step(frame - 1) + reference.step(frame - 2));
    }
    const auto [least, most] = reference.extent();
    const double noise = reference.is_discrete ? 0 : 1e-11 * std::max(std::abs(least), std::abs(most));
    std::vector<std::size_t> events;
    for (std::size_t frame = 1; frame < count; ++frame) {
        const bool appears = is_number(reference.values[frame]) != is_number(reference.values[frame - 1]);
        const double around = std::max(frame > 6 ? jolts[frame - 4] : 0, jolts[frame + 4]);

        if (appears || (jolts[frame] > noise && jolts[frame] > 20 * around)) {
            if (events.empty() || frame > events.back() + 2) {
                events.push_back(frame);
            }
        }
    }
    return events;
}

double top_speed(const Curve& reference) {
    double top = 0;
    // The longer stride is for a fixed timestep, which moves in small jumps.
    for (const std::size_t stride : {1, 100}) {
        const auto moved = [&](std::size_t end) {
            const double from = reference.values[end - stride];
            return is_number(from) && is_number(reference.values[end]) ? std::abs(reference.values[end] - from) : 0;
        };
        for (std::size_t end = 3 * stride; end < reference.values.size(); end += stride) {
            top = std::max(top, std::min({moved(end), moved(end - stride), moved(end - 2 * stride)}) /
                                    (in_seconds(reference_step) * static_cast<double>(stride)));
        }
    }
    return top;
}

} // namespace framelab::code
