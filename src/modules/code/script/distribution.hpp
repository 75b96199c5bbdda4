#pragma once

#include "modules/code/script/experiment.hpp"

#include <array>

namespace framelab::code {

/// The values of code that uses `random`, over many seeds.
class Distributions {
public:
    Distributions(Experiment& experiment, const std::vector<Recording>& runs);

    /// The places whose value depends on the seed.
    [[nodiscard]] std::vector<std::size_t> random_places() const;
    /// How far a run's mean or standard deviation is from the reference's, beyond what chance explains, in percent.
    [[nodiscard]] double spread(std::size_t place, std::size_t run, Duration frame) const;
    [[nodiscard]] double final_mean(std::size_t place, std::size_t run) const {
        return at(run, moment_count - 1, place).mean;
    }
    [[nodiscard]] double final_deviation(std::size_t place, std::size_t run) const {
        return at(run, moment_count - 1, place).deviation();
    }

private:
    static constexpr std::size_t moment_count = 8;

    /// Welford's running mean and variance.
    struct Tally {
        double count = 0;
        double mean = 0;
        double squares = 0;

        void add(double value);
        [[nodiscard]] double deviation() const { return count > 1 ? std::sqrt(squares / (count - 1)) : 0; }
    };

    [[nodiscard]] Tally at(std::size_t run, std::size_t moment, std::size_t place) const;

    Duration time_;
    std::vector<double> initial_;
    std::vector<std::array<std::vector<Tally>, moment_count>> tallies_; ///< of each run, and last of the reference
};

} // namespace framelab::code
