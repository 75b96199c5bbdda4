#include "scenes/ships/simulation.hpp"

#include "core/limits.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <memory>
#include <numbers>

namespace framelab::ships {
namespace {

/// The end of a showing stays on screen this long.
constexpr Duration pause_between_showings = 1s;

} // namespace

Ships::Ships(const Settings& settings) : lesson_(&lessons()[settings.as<Options>().lesson]) {
    for (const Hertz rate : settings.as<Options>().lanes) {
        lanes_.push_back({.rate = rate,
                          .naive_reading = lesson_->measure(*lesson_, lesson_->naive.step, rate),
                          .correct_reading = lesson_->measure(*lesson_, lesson_->correct.step, rate)});
    }
    begin_showing(0);
    run_lanes_to(lesson_->length);
    for (const Lane& lane : lanes_) {
        for (const Moment& moment : lane.trail) {
            range_ = {std::min({range_.x, moment.naive, moment.exact}),
                      std::max({range_.y, moment.naive, moment.exact})};
        }
    }
    begin_showing(0);
}

void Ships::begin_showing(std::int64_t showing) {
    showing_ = showing;
    // Multiples of the golden ratio spread the starts evenly, however few are watched.
    const double offset = std::fmod(0.5 + static_cast<double>(showing) * std::numbers::phi, 1.0);
    for (Lane& lane : lanes_) {
        lane.start = lane.naive = lane.correct = lesson_->start(offset, lane.rate.period());
        lane.trail.assign(1, {0ns, lane.start.value, lane.start.value, lane.start.value});
    }
}

void Ships::run_lanes_to(Duration time) {
    for (Lane& lane : lanes_) {
        for (Duration next{}; (next = lane.rate.time_of(std::ssize(lane.trail))) <= time;) {
            const Duration dt = next - lane.trail.back().time;
            lesson_->naive.step(lane.naive, dt);
            lesson_->correct.step(lane.correct, dt);
            lane.trail.push_back(
                {next, lane.naive.value, lane.correct.value, lesson_->exact(lane.start, in_seconds(next))});
        }
    }
}

void Ships::step(const Frame& frame) {
    const Duration cycle = lesson_->length + pause_between_showings;
    if (frame.time / cycle != showing_) {
        begin_showing(frame.time / cycle);
    }
    run_lanes_to(std::min(frame.time % cycle, lesson_->length));
}

Json Ships::readings() const {
    Json list = Json::array();
    for (const Lane& lane : lanes_) {
        const Moment& now = lane.trail.back();
        list.push_back({{"fps", lane.rate.value},
                        {"naive", lane.naive_reading},
                        {"correct", lane.correct_reading},
                        {"naive_error", now.naive - now.exact},
                        {"correct_error", now.correct - now.exact}});
    }
    return {{"lesson", lesson_->name}, {"exact", lesson_->exact_reading}, {"lanes", list}};
}

std::vector<double> Ships::plotted() const {
    const Moment& now = lanes_.front().trail.back();
    return {now.naive - now.exact, now.correct - now.exact};
}

/// The lanes follow from the time alone.
Json Ships::state() const {
    return Json::object();
}

} // namespace framelab::ships
