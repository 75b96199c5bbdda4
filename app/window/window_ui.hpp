#pragma once

#include "engine/gl/frame_queue.hpp"
#include "window/keys.hpp"
#include "window/lecture/banner.hpp"
#include "window/panel/panel.hpp"
#include "window/swipe_filter.hpp"
#include "window/timeline/timeline.hpp"

namespace framelab {

/// What the user sees and touches: the workspace's picture, with the panel and the timeline around it.
class WindowUi {
public:
    WindowUi(Host& host, Workspace& workspace, const Pacer& pacer, const WindowRequest& request);

    /// Takes the events that are waiting, and what has been loaded or saved in the background.
    void take_input();
    /// Draws the picture of a frame, and shows it.
    void draw_frame();
    /// Before the clock starts: draws the picture if it is out of date, and prepares what play will need.
    void catch_up();
    /// Between frames: one repaint for input if there is time for it before `deadline`, or one wait.
    void idle_until(Duration deadline);

    /// Whether time has passed that must not count as a frame, since this was last asked: a pause, a load or a save.
    [[nodiscard]] bool take_interruption(bool is_playing);
    [[nodiscard]] bool is_filming() const { return actions_.exporter.filming().has_value(); }
    [[nodiscard]] Monitor monitor() const;
    /// Whether what is shown may be drawn at a lower resolution.
    [[nodiscard]] bool can_scale() const { return !actions_.stage.shows_diagram(); }
    /// How long the last picture waited to be shown.
    [[nodiscard]] Duration swapping() const { return swapping_; }
    /// Whether the last picture cost what the next ones will.
    [[nodiscard]] bool was_typical() const { return !renderer_.has_filled_a_cache; }
    [[nodiscard]] Chrome& chrome() { return actions_.chrome; }
    [[nodiscard]] std::int64_t frames_drawn() const { return frames_drawn_; }
    [[nodiscard]] std::optional<Duration> first_shown() const { return first_shown_; }

private:
    [[nodiscard]] Layout layout() const;
    [[nodiscard]] bool is_stale() const {
        return workspace_.is_open() && actions_.stage.is_stale(workspace_.playback(), layout().picture.size());
    }
    /// Up to the first that the controls must see, waiting up to `patience` for some.
    void take_events(Duration patience = {});
    [[nodiscard]] std::optional<Event> next_event(Duration patience);
    void answer_clicks();
    void follow_settings();
    void draw_picture(bool before_play = false);
    void draw_controls();
    void show();
    void walk();
    void note_cost(Duration gpu);

    /// The frame that the GPU may still be working on.
    struct InFlight {
        std::optional<std::int64_t> frame; ///< none on the simulated clock, where a picture spans several frames
        Duration cpu{};
        Duration blocked{};
    };

    Host& host_;
    Clock& clock_;
    Workspace& workspace_;
    const Pacer& pacer_;
    Renderer renderer_;
    Gui gui_;
    Actions actions_;
    Keys keys_{actions_, gui_};
    StopDialog stop_dialog_{actions_};
    Panel panel_{actions_, stop_dialog_};
    Banner banner_{actions_};
    Timeline timeline_{actions_};
    SwipeFilter swipes_;
    bool swipes_page_ = false;    ///< and not the panel
    std::vector<Event> filtered_; ///< which the controls have yet to see
    gl::FrameQueue queue_;
    std::optional<InFlight> in_flight_;
    std::deque<Duration> recent_frames_; ///< when those of the last second were drawn

    std::optional<Duration> first_shown_;
    std::int64_t frames_drawn_ = 0;
    Duration last_paint_{};
    Duration last_walk_{};
    Duration paint_cost_ = 5ms;
    Duration picture_cost_{};
    Duration swapping_{};
    int paints_owed_ = 1;
    std::uint64_t session_played_ = 0; ///< its id, or 0 while nothing plays
    bool wants_vsync_ = false;
    bool vsync_ = false;
    bool full_screen_ = false;
    bool on_software_ = gl::is_software_renderer();
};

} // namespace framelab
