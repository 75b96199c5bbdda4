#include "modules/code/script/distribution.hpp"

#include <algorithm>
#include <set>

namespace framelab::code {

void Distributions::Tally::add(double value) {
    const double from_mean = value - mean;
    mean += from_mean / ++count;
    squares += from_mean * (value - mean);
}

Distributions::Distributions(Experiment& experiment, const std::vector<Recording>& runs)
    : time_(experiment.time()), initial_(experiment.reference().initial), tallies_(runs.size() + 1) {
    // The full reference would leave time for too few seeds.
    const FrameTimes reference = steady_frames(4 * reference_step, time_);
    const auto cost_of = [](const Recording& run) { return run.instructions + 50 * std::ssize(run.times); };
    std::int64_t cost = cost_of(experiment.reference()) / 4;
    for (const Recording& run : runs) {
        cost += cost_of(run);
    }
    const std::int64_t seeds = std::clamp<std::int64_t>(60'000'000 / cost, 30, 300);
    std::array<Duration, moment_count> moments{};
    for (std::size_t i = 0; i < moment_count; ++i) {
        moments[i] = time_ * static_cast<std::int64_t>(i + 1) / std::ssize(moments);
    }
    for (std::size_t run = 0; run < tallies_.size(); ++run) {
        for (std::int64_t seed = 1; seed <= seeds; ++seed) {
            experiment.sample(run < runs.size() ? runs[run].times : reference, seed, moments,
                              [&](std::size_t moment, const std::vector<double>& values) {
                                  std::vector<Tally>& tallies = tallies_[run].at(moment);
                                  tallies.resize(values.size());
                                  for (std::size_t place = 0; place < values.size(); ++place) {
                                      if (values[place] != absent) {
                                          tallies[place].add(values[place]);
                                      }
                                  }
                              });
        }
    }
}

Distributions::Tally Distributions::at(std::size_t run, std::size_t moment, std::size_t place) const {
    const std::vector<Tally>& tallies = tallies_[run].at(moment);
    return place < tallies.size() ? tallies[place] : Tally();
}

std::vector<std::size_t> Distributions::random_places() const {
    std::set<std::size_t> places;
    for (const auto& run : tallies_) {
        for (const std::vector<Tally>& tallies : run) {
            for (std::size_t place = 0; place < tallies.size(); ++place) {
                if (tallies[place].squares > 0) {
                    places.insert(place);
                }
            }
        }
    }
    return {places.begin(), places.end()};
}

double Distributions::spread(std::size_t place, std::size_t run, Duration frame) const {
    // Many moments and variables are compared, so one comparison must be very unlikely to fail by chance.
    constexpr double standard_errors = 4.5;
    // A long frame holds at most one event, which narrows the distribution of even correct code.
    constexpr double wider_allowed = 1.6;
    constexpr double fewest_values = 20;
    const std::size_t reference = tallies_.size() - 1;
    double scale = 0;
    double speed = 0;
    const double start =
        place < initial_.size() && is_number(initial_[place]) ? initial_[place] : at(reference, 0, place).mean;
    for (std::size_t moment = 0; moment < moment_count; ++moment) {
        const Tally now = at(reference, moment, place);
        const double before = moment > 0 ? at(reference, moment - 1, place).mean : start;
        scale = std::max({scale, std::abs(now.mean - start), now.deviation()});
        speed = std::max(speed, std::abs(now.mean - before) * moment_count / in_seconds(time_));
    }
    double spread = 0;
    for (std::size_t moment = 0; moment < moment_count; ++moment) {
        const Tally a = at(run, moment, place);
        const Tally b = at(reference, moment, place);
        if (std::min(a.count, b.count) < fewest_values || !std::isfinite(b.mean)) {
            continue;
        }
        if (!std::isfinite(a.mean)) {
            return INFINITY;
        }
        const double wide = std::max(a.deviation(), b.deviation());
        const double noise = standard_errors * wide * std::sqrt(1 / a.count + 1 / b.count);
        const double excess = std::max(std::abs(a.mean - b.mean) - speed * in_seconds(frame),
                                       wide - wider_allowed * std::min(a.deviation(), b.deviation())) -
                              noise;
        // The deviation of a rare event is itself a matter of chance.
        const bool is_rare = std::max(std::abs(a.mean - start), std::abs(b.mean - start)) < noise &&
                             std::min(a.deviation(), b.deviation()) == 0;
        spread = std::max(spread, excess <= 1e-9 || is_rare ? 0 : scale > 0 ? 100 * excess / scale : 100);
    }
    return spread;
}

} // namespace framelab::code
