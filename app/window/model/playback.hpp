#pragma once

#include "window/model/session.hpp"

namespace framelab {

/// A session, and how it is being played: whether it is paused, and the range that it loops. It is a value.
class Playback {
public:
    Playback(Session session, bool paused) : session_(std::move(session)), paused_(paused) {}

    [[nodiscard]] const Session& session() const { return session_; }
    [[nodiscard]] bool is_paused() const { return paused_; }
    /// It always lies within the session's past.
    [[nodiscard]] const std::optional<TimeRange>& looped() const { return looped_; }
    [[nodiscard]] PlayOptions options() const { return session_.edited().run().settings().as<PlayOptions>(); }

    /// None while nothing moves.
    [[nodiscard]] std::optional<Duration> planned_length() const;
    [[nodiscard]] Pacer::Options pacing() const;
    void step(Duration length);

    void set_paused(bool paused);
    /// These four pause.
    void step_forward();
    void step_back();
    void seek(Duration time);
    /// To the frame whose bar on the timeline covers `time`. Of two sides, that which comes first.
    void seek_to_bar(Duration time);
    /// Plays a range over and over, or with none, stops doing so. A log's frames are made first if they lie ahead.
    void loop(std::optional<TimeRange> range);

    /// For any other change to the session. One that cuts the looped range off ends the loop.
    template <typename Change>
    void change(const Change& change) {
        change(session_);
        const TimeRange past = session_.past();
        if (looped_ && (looped_->from < past.from || looped_->to > past.to)) {
            looped_.reset();
        }
    }

private:
    Session session_;
    bool paused_;
    std::optional<TimeRange> looped_;
};

} // namespace framelab
