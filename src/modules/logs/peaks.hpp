#pragma once

#include <algorithm>
#include <vector>

namespace framelab::logs {

/// The greatest value of any stretch of a long series, in a time that hardly grows with its length.
class Peaks {
public:
    Peaks() = default;
    explicit Peaks(std::vector<float> values) {
        for (levels_.push_back(std::move(values)); levels_.back().size() > fan;) {
            std::vector<float> above(levels_.back().size() / fan + 1);
            for (std::size_t i = 0; i < levels_.back().size(); ++i) {
                above[i / fan] = std::max(above[i / fan], levels_.back()[i]);
            }
            levels_.push_back(std::move(above));
        }
    }

    /// The peak from `first` to before `end`; at least 0.
    [[nodiscard]] float of(std::size_t first, std::size_t end) const {
        float peak = 0;
        for (std::size_t level = 0; level < levels_.size() && first < end; ++level, first /= fan, end /= fan) {
            const std::vector<float>& values = levels_[level];
            while (first < end && (first % fan != 0 || level + 1 == levels_.size())) {
                peak = std::max(peak, values[first++]);
            }
            while (first < end && end % fan != 0) {
                peak = std::max(peak, values[--end]);
            }
        }
        return peak;
    }

private:
    static constexpr std::size_t fan = 8;

    std::vector<std::vector<float>> levels_;
};

} // namespace framelab::logs
