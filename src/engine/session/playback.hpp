#pragma once

#include "engine/session/session.hpp"

namespace framelab {

/// A session, and how it is being played: whether it is paused, and the range that it loops. It only moves in time.
class Playback {
public:
    /// A range that the session's past does not hold is not looped.
    Playback(Session session, bool paused, std::optional<TimeRange> looped = {});

    [[nodiscard]] const Session& session() const { return session_; }
    [[nodiscard]] bool is_paused() const { return paused_; }
    /// It always lies within the session's past.
    [[nodiscard]] const std::optional<TimeRange>& looped() const { return looped_; }
    [[nodiscard]] PlayOptions options() const { return session_.edited().run().settings().as<PlayOptions>(); }

    /// The next frame's length; none while nothing moves.
    [[nodiscard]] std::optional<Duration> planned_length() const;
    [[nodiscard]] Pacer::Options pacing() const;
    void step(Duration length);

    void set_paused(bool paused);
    /// All of these but `seek_exactly` pause.
    void step_forward();
    void step_back();
    void seek(Duration time);
    void seek_exactly(Duration time) { session_.seek_exactly(time); }
    /// Seeks to the frame whose bar on the timeline covers `time`. Of two sides, that which comes first.
    void seek_to_bar(Duration time);
    /// Plays a range over and over, or with none, stops doing so. A log's frames are made first if they lie ahead.
    void loop(std::optional<TimeRange> range);

    // These note what the window has done with a frame, and are no edits.
    void fit_pictures(Size size, float density) { session_.fit_pictures(size, density); }
    void note_cost(std::int64_t frame, FrameCost cost) { session_.note_cost(frame, cost); }
    void renew_id() { session_.renew_id(); }
    void note_screenshot() { session_.note_screenshot(); }

private:
    Session session_;
    bool paused_;
    std::optional<TimeRange> looped_;
};

} // namespace framelab
