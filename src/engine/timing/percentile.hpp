#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace framelab {

/// The value that `share` of an ascending list lies at or under (the nearest rank).
template <typename T>
[[nodiscard]] T percentile(const std::vector<T>& ascending, double share) {
    const auto rank = static_cast<std::size_t>(std::ceil(share * static_cast<double>(ascending.size()) - 1e-9));
    return ascending[std::clamp<std::size_t>(rank, 1, ascending.size()) - 1];
}

template <typename T>
[[nodiscard]] T median(std::vector<T> values) {
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

} // namespace framelab
