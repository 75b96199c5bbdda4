#include "engine/session/playback.hpp"

namespace framelab {

Playback::Playback(Session session, bool paused, std::optional<TimeRange> looped)
    : session_(std::move(session)), paused_(paused) {
    if (const TimeRange past = session_.past();
        looped && looped->from >= past.from && looped->from < looped->to && looped->to <= past.to) {
        looped_ = looped;
    }
}

std::optional<Duration> Playback::planned_length() const {
    const std::optional<Duration> length = paused_ ? std::nullopt : session_.planned_length();
    return length || paused_ || !looped_ ? length : 1ms;
}

Pacer::Options Playback::pacing() const {
    const PlayOptions play = options();
    return {.choice = play.clock,
            .limiter = play.limiter,
            .cap = session_.edited().run().options().cap.value_or(Hertz{0}).value,
            .playback = play.playback,
            .exact = looped_ || !session_.follows_a_clock() || session_.edited().run().simulation().work(),
            .has_work = play.work > 0ns,
            .render_scale = play.render_scale};
}

void Playback::step(Duration length) {
    if (looped_ && (session_.time() >= looped_->to || !session_.planned_length())) {
        session_.seek(looped_->from);
    } else {
        session_.step(length);
    }
}

void Playback::set_paused(bool paused) {
    if (!std::exchange(paused_, paused) && paused) {
        session_.step_to_shared_frame();
        // Only slow motion stops between two frames.
        if (options().playback == 1) {
            session_.seek(session_.time());
        }
    }
}

void Playback::step_forward() {
    paused_ = true;
    session_.step_frame();
}

void Playback::step_back() {
    paused_ = true;
    session_.seek(session_.time() - 1ns);
}

void Playback::seek(Duration time) {
    paused_ = true;
    if (options().playback < 1) {
        session_.seek_exactly(time);
    } else {
        session_.seek(time);
    }
}

void Playback::seek_to_bar(Duration time) {
    Duration end = session_.past().to;
    for (const Journal* journal : session_.journals()) {
        // Slow motion shows what a simulated screen does between two frames.
        const bool is_exact = options().playback < 1 && journal->run().pipeline() != nullptr;
        end = std::min(end, is_exact ? time : std::max(time, journal->entry(journal->frame_covering(time)).time));
    }
    seek(end);
}

void Playback::loop(std::optional<TimeRange> range) {
    looped_.reset();
    if (!range) {
        return;
    }
    if (range->to > session_.past().to) {
        session_.seek(session_.past().to);
        session_.play_until(range->to);
    }
    const TimeRange past = session_.past();
    if (const TimeRange inside{std::max(range->from, past.from), std::min(range->to, past.to)};
        inside.from < inside.to) {
        looped_ = inside;
        session_.seek(inside.from);
        paused_ = false;
    }
}

} // namespace framelab
