#include "window/solo.hpp"

namespace framelab {

void Solo::restore(const SavedRun& saved) {
    track_.open(*saved.scene, saved.settings, Track::Start::of(saved));
    keeps_size_ = true;
}

Pacer::Options Solo::pacing() {
    const auto play = run().settings().as<PlayOptions>();
    return {.choice = play.clock,
            .limiter = play.limiter,
            .cap = run().options().cap.value_or(Hertz{0}).value,
            .playback = play.playback,
            .exact = run().log() != nullptr || run().pipeline() != nullptr || track_.journal().is_replaying(),
            .has_work = play.work > 0ns};
}

std::optional<Duration> Solo::planned_length() const {
    const Journal& journal = track_.journal();
    if (!journal.is_replaying() &&
        run().has_reached({.at_end_of_log = !run().options().time && !run().options().frames})) {
        return std::nullopt;
    }
    if (journal.is_replaying() || run().pipeline() != nullptr) {
        return until_next_picture(journal, time());
    }
    // The simulated clock does no work, so it takes the time that the work would. And slow motion needs frames of some
    // length, so with no cap it shows the highest rate that there is.
    const auto play = run().settings().as<PlayOptions>();
    const bool slowed = play.playback < 1;
    return std::max<Duration>({journal.planned_length(),
                               slowed || play.clock == ClockChoice::simulated ? play.work : 0ns, slowed ? 1ms : 0ms});
}

void Solo::step(Duration length) {
    keeps_size_ = false;
    if (Journal& journal = track_.journal();
        run().pipeline() != nullptr && time() + length < run().frame().time + journal.planned_length()) {
        journal.wait_until(time() + length);
    } else {
        journal.step(length);
    }
}

void Solo::step_frame() {
    if (const std::optional<Duration> length = planned_length()) {
        keeps_size_ = false;
        track_.journal().step(std::max<Duration>(*length, 1ms));
    }
}

void Solo::paint(Size area, Occasion occasion) {
    if (!keeps_size_ && track_.settings().as<PictureOptions>().size != area) {
        Settings settings = track_.settings();
        settings.set(&PictureOptions::size, area);
        track_.edit(settings);
    }
    painter_.paint(run(), occasion);
}

void Solo::handle(const Input& input) {
    if (!track_.loading()) {
        Settings settings = track_.settings();
        view().handle(run(), input, settings);
        track_.edit(settings);
    }
}

std::string Solo::command() const {
    Settings settings = settings_at_present(run());
    if (const std::optional<Hertz> reached = run().rate_short_of_cap()) {
        settings.set(&FrameOptions::cap, std::round(reached->value * 10) / 10);
    }
    return "framelab shot " + command_words(run().scene(), settings) + " -o shot.png";
}

} // namespace framelab
