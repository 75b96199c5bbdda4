#include "modules/code/script/bookkeeping.hpp"

#include <algorithm>
#include <array>

namespace framelab::code {
namespace {

/// It counts seconds up or down, and jumps back again and again.
bool is_accumulator(const Curve& reference) {
    for (const double direction : {1, -1}) {
        std::size_t counting = 0;
        std::size_t back = 0;
        for (std::size_t frame = 1; frame < reference.values.size(); ++frame) {
            const double step = direction * reference.step(frame) / in_seconds(reference_step);
            counting += std::abs(step - 1) < 1e-6 ? 1 : 0;
            back += step < -0.5 ? 1 : 0;
        }
        if (back >= 2 && 5 * counting >= 2 * reference.values.size()) {
            return true;
        }
    }
    return false;
}

} // namespace

bool Bookkeeping::includes(std::size_t place) {
    const Curve reference = experiment_.curve(experiment_.reference(), place);
    return is_accumulator(reference) || is_previous_value(reference) || is_about_last_frame(place, reference);
}

bool Bookkeeping::is_previous_value(const Curve& reference) const {
    const std::vector<double>& own = reference.values;
    return std::any_of(experiment_.reference().changing.begin(), experiment_.reference().changing.end(),
                       [&](const auto& other) {
                           // Two that trade values would otherwise each excuse the other.
                           const std::vector<double>& theirs = other.second;
                           return std::equal(own.begin() + 1, own.end(), theirs.begin(), are_equal) &&
                                  !std::equal(theirs.begin() + 1, theirs.end(), own.begin(), are_equal);
                       });
}

/// Such as dt itself, or this frame's movement. It depends on the step, but forgets all long frames after two short
/// ones.
bool Bookkeeping::is_about_last_frame(std::size_t place, const Curve& reference) {
    constexpr double exactly = 1e-7;
    const Curve doubled = experiment_.curve(experiment_.doubled(), place);
    const bool scales_with_step =
        std::abs(doubled.mean_size() - 2 * reference.mean_size()) < 0.2 * reference.mean_size();
    if (!scales_with_step && spread_of(doubled, reference) <= exactly) {
        return false;
    }
    // At two odd lengths, so that an event which happens to fall on a short frame in one does not in the other.
    return std::ranges::all_of(std::array{0.9731, 0.7919}, [&](double share) {
        return settled_spread(place, reference, scaled(frame_, share)) <= (scales_with_step ? tolerance_ : exactly);
    });
}

double Bookkeeping::settled_spread(std::size_t place, const Curve& reference, Duration frame) {
    std::vector<std::size_t> settled;
    FrameTimes times{0ns};
    for (Duration last_settled{}; times.back() + frame + 2 * reference_step <= experiment_.time();) {
        times.push_back(times.back() + frame);
        if (times.back() - last_settled >= 50ms || settled.empty()) {
            times.push_back(times.back() + reference_step);
            times.push_back(last_settled = times.back() + reference_step);
            settled.push_back(times.size() - 1);
        }
    }
    const std::optional<Curve> run = experiment_.probed(place, times);
    return run && !settled.empty() ? spread_of(*run, reference, {}, settled) : INFINITY;
}

} // namespace framelab::code
