#include "engine/timing/pipeline.hpp"

#include "engine/core/error.hpp"

#include <algorithm>

namespace framelab {
namespace {

/// No frame starts sooner than this after the last, which bounds what two seconds of them take to remember.
constexpr Duration shortest_frame = 100us;
/// Times are whole nanoseconds, so a frame that is done exactly at a vblank may seem this late for it.
constexpr Duration rounding_error = 2ns;

/// The number of the first vblank at or after `time`.
std::int64_t vblank_from(Hertz refresh, Duration time) {
    return refresh.count_by(time - rounding_error - 1ns) + 1;
}

} // namespace

Pipeline::Pipeline(PresentConfig machine, std::optional<Hertz> cap, std::int64_t first, Duration start, Work work)
    : machine_(machine), cap_(cap), state_{.first = first, .cap_base = start} {
    add(start, Passage::Held::by_cpu, work);
}

Pipeline::Pipeline(PresentConfig machine, std::optional<Hertz> cap, State state)
    : machine_(machine), cap_(cap), state_(std::move(state)) {
    const auto out_of_order = [](const Passage& a, const Passage& b) {
        return a.start >= b.start || a.done > b.done || a.shown > b.shown;
    };
    const auto impossible = [](const Passage& each) {
        return each.start < 0ns || each.work.cpu < 0ns || each.work.gpu < 0ns ||
               each.done + rounding_error < each.cpu_end() || each.shown + rounding_error < each.done;
    };
    const std::deque<Passage>& all = state_.passages;
    if (all.empty() || std::adjacent_find(all.begin(), all.end(), out_of_order) != all.end() ||
        std::any_of(all.begin(), all.end(), impossible)) {
        fail("its simulated screen has frames in an impossible order");
    }
    plan_next();
}

const Passage* Pipeline::before(int count) const {
    return std::ssize(state_.passages) >= count ? &*(state_.passages.end() - count) : nullptr;
}

void Pipeline::plan_next() {
    const Passage& last = state_.passages.back();
    const Duration cpu_free = last.start + std::max(last.work.cpu, shortest_frame);
    const Duration gpu_allows = before(machine_.in_flight) != nullptr ? before(machine_.in_flight)->done : 0ns;
    const Duration deadline = cap_ ? state_.cap_base + cap_->time_of(state_.since_base + 1) : 0ns;
    next_start_ = std::max({cpu_free, gpu_allows, deadline});
    next_held_ = next_start_ == deadline   ? Passage::Held::by_cap
                 : next_start_ == cpu_free ? Passage::Held::by_cpu
                                           : Passage::Held::by_gpu;
}

void Pipeline::enter(Work work) {
    if (next_held_ == Passage::Held::by_cap) {
        ++state_.since_base;
    } else {
        state_.cap_base = next_start_;
        state_.since_base = 0;
    }
    add(next_start_, next_held_, work);
}

void Pipeline::add(Duration start, Passage::Held held, Work work) {
    const Passage* previous = before(1);
    const Passage* frees_a_buffer = machine_.drops_frames() ? nullptr : before(machine_.buffers - 1);
    const Duration done = std::max({start + work.cpu, previous != nullptr ? previous->done : 0ns,
                                    frees_a_buffer != nullptr ? frees_a_buffer->shown : 0ns}) +
                          work.gpu;
    const Duration shown = first_shown(done);
    const bool may_tear = machine_.present == PresentMode::immediate || machine_.present == PresentMode::relaxed;
    if (previous != nullptr && previous->shown == shown) {
        state_.passages.back().dropped = true;
    }
    state_.passages.push_back(
        {.start = start,
         .work = work,
         .done = done,
         .shown = shown,
         .held = held,
         .tears = may_tear && shown != machine_.refresh.time_of(vblank_from(machine_.refresh, shown))});
    plan_next();
}

Duration Pipeline::first_shown(Duration done) const {
    const Hertz refresh = machine_.refresh;
    const Passage* previous = before(1);
    const auto after_previous = [&] { return previous != nullptr ? refresh.count_by(previous->shown) + 1 : 0; };
    const auto at_once = [&] {
        const Duration vblank = refresh.time_of(vblank_from(refresh, done));
        return vblank - done <= rounding_error ? vblank : done;
    };
    switch (machine_.present) {
    case PresentMode::fifo:
        return refresh.time_of(std::max(vblank_from(refresh, done), after_previous()));
    case PresentMode::relaxed:
        return std::max(at_once(), refresh.time_of(after_previous()));
    case PresentMode::mailbox:
        return refresh.time_of(vblank_from(refresh, done));
    case PresentMode::composed:
        return refresh.time_of(vblank_from(refresh, done) + 1);
    case PresentMode::vrr:
        return previous != nullptr
                   ? std::max(done, rescan_by(newest(), std::max(done - rounding_error - 1ns, previous->shown)) +
                                        refresh.period())
                   : done;
    case PresentMode::off:
    case PresentMode::immediate:
        break;
    }
    return at_once();
}

Duration Pipeline::rescan_by(std::int64_t frame, Duration time) const {
    Duration scan = (*this)[frame].shown;
    // The driver expects this frame to last as long as the one before, and divides that time evenly.
    if (machine_.doubles_frames() && frame > first() && time > scan) {
        const Duration expected = (*this)[frame].done - (*this)[frame - 1].done;
        if (const std::int64_t scans = machine_.vrr_min.count_by(expected - rounding_error - 1ns) + 1; scans > 1) {
            scan += std::min((time - scan) / (expected / scans), scans - 1) * (expected / scans);
        }
    }
    return scan + machine_.vrr_min.time_of(machine_.vrr_min.count_by(time - scan));
}

void Pipeline::set_cap(std::optional<Hertz> cap) {
    if (cap != cap_) {
        cap_ = cap;
        state_.cap_base = state_.passages.back().start;
        state_.since_base = 0;
        plan_next();
    }
}

void Pipeline::forget_old(std::int64_t kept) {
    constexpr std::size_t looked_back_on = 8;
    std::deque<Passage>& all = state_.passages;
    const std::int64_t last_needed = std::min(on_screen(all.back().start - memory), kept);
    for (; state_.first < last_needed && all.size() > looked_back_on; ++state_.first) {
        all.pop_front();
    }
}

std::int64_t Pipeline::on_screen(Duration time) const {
    const auto later = std::partition_point(state_.passages.begin(), state_.passages.end(),
                                            [&](const Passage& each) { return each.shown <= time; });
    return first() + std::max<std::int64_t>(later - state_.passages.begin() - 1, 0);
}

Duration Pipeline::scan_by(Duration time) const {
    if (machine_.present != PresentMode::vrr) {
        return machine_.refresh.time_of(machine_.refresh.count_by(time));
    }
    return rescan_by(on_screen(time), time);
}

Duration Pipeline::whole_scan_by(Duration time) const {
    return machine_.present == PresentMode::vrr ? scan_by(time - machine_.refresh.period())
                                                : scan_by(scan_by(time) - 1ns);
}

std::vector<Strip> Pipeline::strips(Duration scan, Duration time) const {
    std::vector<Strip> strips{{on_screen(scan), 0}};
    const Duration end = std::min(time, scan + machine_.refresh.period() - rounding_error);
    for (std::int64_t frame = strips[0].frame + 1; frame <= newest() && (*this)[frame].shown < end; ++frame) {
        if (!(*this)[frame].dropped) {
            strips.push_back({frame, in_seconds((*this)[frame].shown - scan) * machine_.refresh.value});
        }
    }
    return strips;
}

Duration Pipeline::next_change(Duration time) const {
    if (machine_.present != PresentMode::vrr) {
        return machine_.refresh.time_of(machine_.refresh.count_by(time) + 1);
    }
    const Duration period = machine_.refresh.period();
    const std::int64_t next = on_screen(time - period) + 1;
    return next <= newest() ? (*this)[next].shown + period : Duration::max();
}

} // namespace framelab
