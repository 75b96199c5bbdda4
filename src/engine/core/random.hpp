#pragma once

#include <cstdint>

namespace framelab {

/// A number in [0, 1) that depends only on its arguments, on every platform (SplitMix64's mixing constants).
[[nodiscard]] inline double random_share(std::uint64_t seed, std::uint64_t index) {
    std::uint64_t bits = (index + 1) * 0x9e3779b97f4a7c15 + seed * 0xd1342543de82ef95;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return static_cast<double>((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

/// The same numbers, one after another.
class Random {
public:
    explicit Random(std::uint64_t seed) : seed_(seed) {}
    float operator()(float low, float high) {
        return low + (high - low) * static_cast<float>(random_share(seed_, index_++));
    }

private:
    std::uint64_t seed_;
    std::uint64_t index_ = 0;
};

} // namespace framelab
