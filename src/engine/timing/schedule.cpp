#include "engine/timing/schedule.hpp"

#include "engine/core/random.hpp"

#include <algorithm>

namespace framelab {

void Schedule::replan(Plan plan) {
    std::sort(plan.hitches.begin(), plan.hitches.end(), [](Episode a, Episode b) { return a.at < b.at; });
    if (plan != plan_) {
        plan_ = std::move(plan);
        position_ = {};
    }
}

Duration Schedule::advance(const Frame& current, Duration work) {
    const Next next = look_ahead(current, work);
    position_ = next.position;
    forced_hitch_ = {};
    return next.length;
}

Duration Schedule::take_added_work(const Frame& current) {
    const Duration hitch = hitch_of(current);
    forced_hitch_ = {};
    last_added_hitch_ = hitch > 0ns;
    return plan_.jitter == 0ns ? hitch : hitch + scaled(plan_.jitter, random_share(plan_.seed, current.index));
}

bool Schedule::ends_at(const Frame& current) const {
    return plan_.log && current.index >= static_cast<std::int64_t>(plan_.log->size());
}

Schedule::Next Schedule::look_ahead(const Frame& current, Duration work) const {
    Next next{};
    if (plan_.log) {
        next.length = (*plan_.log)[static_cast<std::size_t>(current.index) % plan_.log->size()];
    } else {
        const std::int64_t count = position_.since_base + 1;
        const Duration jitter = std::min(plan_.jitter, plan_.rate.period() - 2ns);
        next.position = {count, scaled(jitter, random_share(plan_.seed, current.index))};
        next.length =
            plan_.rate.time_of(count) - plan_.rate.time_of(count - 1) + next.position.lateness - position_.lateness;
    }
    const Duration busy = std::max(hitch_of(current), work);
    return busy > next.length ? Next{busy, {}} : next;
}

Duration Schedule::hitch_of(const Frame& current) const {
    const Duration previous = current.index == 0 ? -1ns : current.time - current.delta;
    Duration longest = forced_hitch_;
    auto hitch = std::partition_point(plan_.hitches.begin(), plan_.hitches.end(),
                                      [&](Episode episode) { return episode.at <= previous; });
    for (; hitch != plan_.hitches.end() && hitch->at <= current.time; ++hitch) {
        longest = std::max(longest, hitch->length);
    }
    if (const Duration every = plan_.regular_hitch.at; every > 0ns && current.time / every > previous / every) {
        longest = std::max(longest, plan_.regular_hitch.length);
    }
    return longest;
}

} // namespace framelab
