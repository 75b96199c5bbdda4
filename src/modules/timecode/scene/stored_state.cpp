// What a screenshot keeps of the timecode's lanes.

#include "engine/core/error.hpp"
#include "engine/run/archive.hpp"
#include "modules/timecode/scene/simulation.hpp"

namespace framelab::timecode {
namespace {

void archive_sample(const Archive& state, Estimator::Sample& sample) {
    state.item(0).value(sample.clock);
    state.item(1).value(sample.frame, 1e12);
}

void archive_moment(const Archive& state, Moment& moment) {
    state.values(moment.clock, moment.heard, moment.line);
    state.item(3).list(moment.takes, [](const Archive& item, Take& take) {
        item.values(take.frame, take.game_time, take.estimate, take.skipped, take.repeated);
    });
}

} // namespace

void Lookups::archive(const Archive& state, const Frame& /*frame*/) {
    Estimator::Memory memory = estimator_.memory();
    state["state"].choice(memory.state, Estimator::State::lost);
    archive_sample(state["last_change"], memory.last_change);
    state["window"].list(memory.window, archive_sample);
    state["set_aside"].list(memory.set_aside, archive_sample);
    estimator_ = Estimator(rate(), window_size_, memory);

    state["expected"].values(followers_[0].expected, followers_[1].expected);
    state["tallies"].list(tallies_, [](const Archive& item, Tally& tally) {
        item.values(tally.skipped, tally.repeated, tally.overruns);
    });
    state["history"].list(history_, archive_moment);
    if (history_.empty()) {
        fail("its timecode has no history");
    }
}

} // namespace framelab::timecode
