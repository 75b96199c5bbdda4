#pragma once

#include "window/window_ui.hpp"

namespace framelab {

/// The window's loop. A host calls `tick` over and over, and keeps control in between.
class FrameLoop {
public:
    /// `opened` is when the host began to start up.
    FrameLoop(Host& host, const WindowRequest& request, Duration opened);
    FrameLoop(const FrameLoop&) = delete;
    FrameLoop& operator=(const FrameLoop&) = delete;
    ~FrameLoop() { set_prompt_wakeups(false); }

    /// One frame, or one short wait for it. False when the window should close.
    [[nodiscard]] bool tick();
    /// The run's readings, and the window's own figures.
    [[nodiscard]] Json report() const;

    [[nodiscard]] Workspace& workspace() { return workspace_; }
    [[nodiscard]] Chrome& chrome() { return ui_.chrome(); }

private:
    /// The next frame's length; none while nothing moves.
    [[nodiscard]] std::optional<Duration> planned_length() const;
    void frame(Duration planned);
    [[nodiscard]] static WindowRequest with_monitor(WindowRequest request, Host& host);
    /// Changes with whatever may change the cost of drawing by much. A slider's drag does not.
    [[nodiscard]] std::string workload() const;
    void follow_settings();

    Host& host_;
    Clock& clock_;
    Duration opened_;
    Pacer pacer_{clock_};

    Workspace workspace_;
    WindowUi ui_;
    std::string workload_;
    bool prompt_wakeups_ = false;
};

} // namespace framelab
