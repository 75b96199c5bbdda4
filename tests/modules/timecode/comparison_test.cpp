#include "engine/view/view.hpp"
#include "modules/timecode/scene/simulation.hpp"
#include "support.hpp"

namespace framelab::timecode {
namespace {

struct Faults {
    std::int64_t skipped = 0;
    std::int64_t repeated = 0;
};

/// The baseline: least squares through the last 120 samples, read at the same game time, with none of the cures.
class PlainFit {
public:
    void step(const Moment& moment) {
        samples_.emplace_back(in_seconds(moment.clock), moment.takes[0].frame);
        if (samples_.size() > 120) {
            samples_.pop_front();
        }
        glm::dvec2 mean(0);
        for (const glm::dvec2 sample : samples_) {
            mean += sample / static_cast<double>(samples_.size());
        }
        glm::dvec2 spread(0);
        for (const glm::dvec2 sample : samples_) {
            spread += (sample.x - mean.x) * (sample - mean);
        }
        const auto frame = static_cast<FrameNumber>(std::floor(
            mean.y + (spread.x > 0 ? spread.y / spread.x : 0) * (in_seconds(moment.takes[1].game_time) - mean.x)));
        if (samples_.size() > 1) {
            faults.skipped += std::max<FrameNumber>(frame - last_ - 1, 0);
            faults.repeated += std::max<FrameNumber>(last_ + 1 - frame, 0);
        }
        last_ = frame;
    }

    Faults faults;

private:
    std::deque<glm::dvec2> samples_;
    FrameNumber last_ = 0;
};

/// Prints a row of the table in docs/timecode.md, and gives the estimator's faults.
Faults compare(const char* name, Assignments assignments) {
    assignments.emplace_back("jitter", "2");
    AssetStore store;
    Progress progress;
    Run run(app_catalog().scene("timecode"), settings_of("timecode", assignments), {store, progress});
    const auto& lookups = simulation_of<Lookups>(run);
    PlainFit plain;
    run.advance(offscreen_finish(run.settings()), progress, [&] { plain.step(lookups.history().back()); });
    fmt::print("| {} | {} / {} | {} / {} | {} / {} |\n", name, lookups.tally(0).skipped, lookups.tally(0).repeated,
               plain.faults.skipped, plain.faults.repeated, lookups.tally(1).skipped, lookups.tally(1).repeated);
    return {lookups.tally(1).skipped, lookups.tally(1).repeated};
}

} // namespace

TEST(TimecodeComparison, HitchesAndMidnightCostTheEstimatorNothing) {
    for (const Faults faults :
         {compare("a hitch of 0.2 s", {{"hitch", "10:200"}, {"time", "60"}}),
          compare("a hitch of 5 s", {{"hitch", "10:5000"}, {"time", "60"}}),
          compare("midnight", {{"start", "23:59:30:00"}, {"time", "60"}}),
          compare("one bad sample", {{"jump", "10:500"}, {"jump", "10.03:-500"}, {"time", "60"}})}) {
        EXPECT_EQ(faults.skipped + faults.repeated, 0);
    }
}

TEST(TimecodeComparison, DriftCostsOnlyTheSkipsThatItForces) {
    const Faults hour = compare("an hour at +100 ppm", {{"drift-ppm", "100"}, {"time", "3600"}});
    EXPECT_THAT(hour.skipped, testing::AnyOf(8, 9));
    EXPECT_EQ(hour.repeated, 0);
    const Faults fast = compare("ten minutes at +0.4%", {{"drift-ppm", "4000"}, {"time", "600"}});
    EXPECT_THAT(fast.skipped, testing::AnyOf(57, 58));
    EXPECT_EQ(fast.repeated, 0);
}

} // namespace framelab::timecode
