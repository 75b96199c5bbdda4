#include "run/simulated_display.hpp"

#include "core/limits.hpp"
#include "run/stored_state.hpp"

namespace framelab {

SimulatedDisplay::SimulatedDisplay(Pipeline pipeline, const Simulation& simulation, const Frame& frame)
    : pipeline_(std::move(pipeline)), older_{frame, Cloned(simulation.clone())}, newer_(older_) {}

std::int64_t SimulatedDisplay::oldest_in_view() const {
    return pipeline_.on_screen(pipeline_.whole_scan_by(pipeline_[pipeline_.newest()].start));
}

void SimulatedDisplay::enter(Work work, const Simulation& simulation, const Frame& frame) {
    constexpr std::int64_t frames_between_copies = 64;
    pipeline_.enter(work);
    if (frame.index % frames_between_copies == 0) {
        if (newer_.frame.index <= oldest_in_view()) {
            older_ = std::exchange(newer_, {frame, Cloned(simulation.clone())});
        }
        pipeline_.forget_old(older_.frame.index);
    }
}

void SimulatedDisplay::configure(const Settings& settings, std::optional<Hertz> cap, const Simulation& simulation,
                                 const Frame& frame) {
    pipeline_.set_cap(cap);
    // The few frames that are on their way take the new settings too, so that an edit shows while paused.
    older_ = at(oldest_in_view());
    older_.simulation->configure(settings);
    newer_ = {frame, Cloned(simulation.clone())};
}

SimulatedDisplay::Snapshot SimulatedDisplay::at(std::int64_t frame) const {
    Snapshot past = frame >= newer_.frame.index ? newer_ : older_;
    while (past.frame.index < frame) {
        const Duration start = pipeline_[past.frame.index + 1].start;
        past.frame = {past.frame.index + 1, start, start - past.frame.time};
        past.simulation->step(past.frame);
    }
    return past;
}

Json SimulatedDisplay::state() const {
    const Pipeline::State& state = pipeline_.state();
    Json json{{"cap_base_ns", state.cap_base}, {"since_base", state.since_base}};
    for (const Passage& each : state.passages) {
        json["passages"].push_back({each.start, each.work.cpu, each.work.gpu, each.done, each.shown,
                                    static_cast<int>(each.held), each.dropped, each.tears});
    }
    for (const std::int64_t frame : {oldest_in_view(), std::max(newer_.frame.index, oldest_in_view())}) {
        const Snapshot past = at(frame);
        json["copies"].push_back({past.frame.index, past.frame.delta, past.simulation->state()});
    }
    return json;
}

void SimulatedDisplay::restore(const Json& state, const Frame& frame) {
    Pipeline::State stored{.first = frame.index + 1 - std::ssize(state.at("passages")),
                           .cap_base = state.at("cap_base_ns").get<Duration>(),
                           .since_base = std::abs(stored_count(state.at("since_base"), limits::max_frames))};
    for (const Json& each : state.at("passages")) {
        stored.passages.push_back({each.at(0).get<Duration>(),
                                   {each.at(1).get<Duration>(), each.at(2).get<Duration>()},
                                   each.at(3).get<Duration>(),
                                   each.at(4).get<Duration>(),
                                   static_cast<Passage::Held>(std::abs(stored_count(each.at(5), 2))),
                                   each.at(6).get<bool>(),
                                   each.at(7).get<bool>()});
    }
    pipeline_ = Pipeline(pipeline_.machine(), pipeline_.cap(), std::move(stored));
    for (std::size_t i = 0; Snapshot * copy : {&older_, &newer_}) {
        const Json& kept = state.at("copies").at(i++);
        const std::int64_t index = stored_count(kept.at(0));
        if (index < std::max<std::int64_t>(pipeline_.first(), 0) || index > frame.index ||
            pipeline_[frame.index].start != frame.time) {
            fail("its simulated screen does not fit its frame");
        }
        copy->frame = {index, pipeline_[index].start, kept.at(1).get<Duration>()};
        copy->simulation->restore(kept.at(2), copy->frame);
    }
}

} // namespace framelab
