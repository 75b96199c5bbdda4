#pragma once

#include "gl/frame_queue.hpp"
#include "window/editor/code_editor.hpp"
#include "window/keys.hpp"
#include "window/panel/panel.hpp"
#include "window/timeline/timeline.hpp"

namespace framelab {

/// What the user sees and touches: the workspace's picture, with the panel and the timeline around it.
class WindowUi {
public:
    WindowUi(Host& host, Workspace& workspace, const Pacer& pacer, bool presenter);

    /// Takes the events that are waiting.
    void take_input();
    /// Draws the picture of a frame, and shows it.
    void draw_frame();
    /// Draws the picture now, if what is shown is out of date.
    void catch_up();
    /// Between frames: one repaint for input if there is time for it before `deadline`, or one wait.
    void idle_until(Duration deadline);

    [[nodiscard]] std::int64_t frames_drawn() const { return frames_drawn_; }
    [[nodiscard]] std::optional<Duration> first_shown() const { return first_shown_; }

private:
    [[nodiscard]] Layout layout() const { return {host_.size(), gui_.scale(), chrome_}; }
    /// Up to the first that the controls must see, waiting up to `patience` for some.
    void take_events(Duration patience = {});
    void follow_settings();
    void draw_picture();
    void draw_controls();
    void show();
    void walk();
    void note_cost(Duration gpu);

    /// The frame that the GPU may still be working on.
    struct InFlight {
        std::vector<std::int64_t> frames; ///< in each journal, where it was new
        Duration cpu{};
        Duration blocked{};
    };

    Host& host_;
    Clock& clock_;
    Workspace& workspace_;
    const Pacer& pacer_;
    Chrome chrome_;
    Gui gui_;
    Actions actions_{host_};
    Keys keys_;
    Panel panel_;
    Timeline timeline_;
    CodeEditor editor_;
    gl::FrameQueue queue_;
    std::optional<InFlight> in_flight_;
    std::deque<Duration> recent_frames_; ///< when those of the last second were drawn

    std::optional<Duration> first_shown_;
    std::int64_t frames_drawn_ = 0;
    Duration last_paint_{};
    Duration last_walk_{};
    Duration paint_cost_ = 5ms;
    Duration picture_cost_{};
    int paints_owed_ = 1;
    bool vsync_ = false;
    bool full_screen_ = false;
    bool on_software_ = gl::is_software_renderer();
};

} // namespace framelab
