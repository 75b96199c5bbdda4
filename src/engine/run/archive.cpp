#include "engine/run/archive.hpp"

#include "engine/core/error.hpp"

namespace framelab {

void Archive::value(double& number, double limit) const {
    if (!is_reading()) {
        node_ = number;
    } else if (number = node_.get<double>(); !(std::abs(number) <= limit)) {
        fail("the number {} is out of range", number);
    }
}

void Archive::value(std::int64_t& count, double limit) const {
    if (!is_reading()) {
        node_ = count;
        return;
    }
    double number = 0;
    value(number, limit);
    count = node_.is_number_integer() ? node_.get<std::int64_t>() : std::llround(number);
}

void Archive::value(Duration& time) const {
    constexpr double ten_years = 3.2e17;
    std::int64_t nanoseconds = time.count();
    value(nanoseconds, ten_years);
    time = Duration(nanoseconds);
}

void Archive::value(bool& flag) const {
    if (is_reading()) {
        flag = node_.get<bool>();
    } else {
        node_ = flag;
    }
}

} // namespace framelab
