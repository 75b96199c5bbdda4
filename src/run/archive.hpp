#pragma once

// A simulation's state as JSON. It comes back from a file, so every number is checked to be of a size that is safe
// to compute with.

#include "core/error.hpp"
#include "core/json.hpp"
#include "core/time.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace framelab {

[[nodiscard]] inline double stored_number(const Json& json, double limit = 1e15) {
    const double number = json.get<double>();
    if (!(std::abs(number) <= limit)) {
        fail("the number {} is out of range", number);
    }
    return number;
}

[[nodiscard]] inline std::int64_t stored_count(const Json& json, double limit = 1e15) {
    const double number = stored_number(json, limit);
    return json.is_number_integer() ? json.get<std::int64_t>() : std::llround(number);
}

} // namespace framelab

template <>
struct nlohmann::adl_serializer<framelab::Duration> {
    static void to_json(framelab::Json& json, framelab::Duration time) { json = time.count(); }
    static void from_json(const framelab::Json& json, framelab::Duration& time) {
        constexpr double ten_years = 3.2e17;
        time = framelab::Duration(framelab::stored_count(json, ten_years));
    }
};
