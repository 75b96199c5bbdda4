#include "engine/run/simulated_display.hpp"

#include "engine/core/error.hpp"
#include "engine/core/limits.hpp"
#include "engine/run/archive.hpp"
#include "engine/timing/screen_figures.hpp"

namespace framelab {

SimulatedDisplay::SimulatedDisplay(const Settings& settings, std::shared_ptr<const Trace> trace,
                                   const Snapshot& present)
    : FrameSource(settings.as<FrameOptions>(), std::move(trace)), given_work_{settings.as<FrameOptions>().cpu,
                                                                              settings.as<FrameOptions>().gpu},
      pipeline_(settings.as<PresentConfig>(), settings.as<FrameOptions>().cap, present.frame.index, present.frame.time,
                take_work(present)),
      older_(present), newer_(present) {}

bool SimulatedDisplay::configure(const Settings& settings, const Snapshot& present) {
    if (settings.as<PresentConfig>() != pipeline_.machine()) {
        return false;
    }
    const auto options = settings.as<FrameOptions>();
    replan(options);
    given_work_ = {options.cpu, options.gpu};
    pipeline_.set_cap(options.cap);
    // The few frames that are on their way take the new settings too, so that an edit shows while paused.
    older_ = at(oldest_in_view());
    older_.simulation->configure(settings);
    newer_ = present;
    return true;
}

Work SimulatedDisplay::take_work(const Snapshot& present) {
    const Frame& frame = present.frame;
    Work work = trace_ ? trace_->work_at(static_cast<std::size_t>(frame.index) % trace_->steps.size()) : given_work_;
    work.cpu += schedule_.take_added_work(frame) + present.work();
    return work;
}

void SimulatedDisplay::step(Snapshot& present, std::optional<Duration> /*measured*/) {
    constexpr std::int64_t frames_between_copies = 64;
    Frame& frame = present.frame;
    frame = {frame.index + 1, pipeline_.next_start(), planned_length(present)};
    present.simulation->step(frame);
    pipeline_.enter(take_work(present));
    if (frame.index % frames_between_copies == 0) {
        if (newer_.frame.index <= oldest_in_view()) {
            older_ = std::exchange(newer_, present);
        }
        pipeline_.forget_old(older_.frame.index);
    }
}

std::int64_t SimulatedDisplay::oldest_in_view() const {
    return pipeline_.on_screen(pipeline_.whole_scan_by(pipeline_[pipeline_.newest()].start));
}

Snapshot SimulatedDisplay::at(std::int64_t frame) const {
    Snapshot past = frame >= newer_.frame.index ? newer_ : older_;
    while (past.frame.index < frame) {
        const Duration start = pipeline_[past.frame.index + 1].start;
        past.frame = {past.frame.index + 1, start, start - past.frame.time};
        past.simulation->step(past.frame);
    }
    return past;
}

void SimulatedDisplay::add_readings(Json& readings, const Frame& present) const {
    const ScreenFigures seen = ScreenFigures::recent(pipeline_, present.time);
    readings["display"] = {{"fps", seen.fps().value},
                           {"latency_ms", seen.latency() ? Json(in_milliseconds(*seen.latency())) : Json()},
                           {"animation_error_ms", in_milliseconds(seen.animation_error())},
                           {"never_shown", seen.never_shown()},
                           {"tears", seen.tears().value}};
}

void SimulatedDisplay::archive(const Archive& state, const Frame& present) {
    std::array copies{at(oldest_in_view()), at(std::max(newer_.frame.index, oldest_in_view()))};
    const Archive screen = state["screen"];
    Pipeline::State stored = pipeline_.state();
    screen["cap_base_ns"].value(stored.cap_base);
    screen["since_base"].value(stored.since_base, limits::max_frames);
    screen["passages"].list(stored.passages, [](const Archive& item, Passage& each) {
        item.values(each.start, each.work.cpu, each.work.gpu, each.done, each.shown);
        item.item(5).choice(each.held, Passage::Held::by_cap);
        item.item(6).value(each.dropped);
        item.item(7).value(each.tears);
    });
    stored.since_base = std::abs(stored.since_base);
    stored.first = present.index + 1 - std::ssize(stored.passages);
    pipeline_ = Pipeline(pipeline_.machine(), pipeline_.cap(), std::move(stored));

    screen["copies"].list(copies, [&](const Archive& item, Snapshot& copy) {
        Frame& frame = copy.frame;
        item.values(frame.index, frame.delta);
        if (frame.index < std::max<std::int64_t>(pipeline_.first(), 0) || frame.index > present.index ||
            pipeline_[present.index].start != present.time) {
            fail("its simulated screen does not fit its frame");
        }
        frame.time = pipeline_[frame.index].start;
        copy.simulation->archive(item.item(2), frame);
    });
    older_ = copies[0];
    newer_ = copies[1];
}

} // namespace framelab
