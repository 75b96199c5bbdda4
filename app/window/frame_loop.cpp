#include "window/frame_loop.hpp"

#include <nlohmann/json.hpp>

namespace framelab {

bool FrameLoop::tick() {
    ui_.take_input();

    follow_settings();
    if (ui_.chrome().closed || workspace_.has_finished() || interrupted()) {
        return false;
    }

    // How long this frame should last: 1 / the cap. There is none while paused.
    const std::optional<Duration> planned = planned_length();
    if (planned && clock_.now() >= pacer_.handover(*planned)) {
        frame(*planned);
    } else {
        ui_.idle_until(planned ? pacer_.handover(*planned) : clock_.now() + 1h);
    }
    return true;
}

void FrameLoop::frame(Duration planned) {
    if (!pacer_.simulated()) {
        // A game's loop: wait for the cap, measure the delta, step by it, draw.
        const Duration delta = pacer_.wait_real(planned);
        workspace_.step(delta);
        clock_.spin_until(clock_.now() + workspace_.playback().options().work);
    } else {
        // Where drawing cannot keep up with the cap: step through every frame that has come due, and draw the last.
        pacer_.wait_simulated(planned);
        for (std::optional<Duration> next = planned; next && pacer_.take_simulated(*next); next = planned_length()) {
            workspace_.step(*next);
        }
    }
    ui_.draw_frame();
    pacer_.finish_frame(planned, ui_.swapping(), ui_.was_typical());
}

WindowRequest FrameLoop::with_monitor(WindowRequest request, Host& host) {
    request.monitor.refresh = host.refresh_rate();
    // Without a refresh rate there is no real screen, whatever the driver says of its vsync.
    const bool has_vsync = request.monitor.refresh && host.set_vsync(true) && host.set_vsync(false);
    request.monitor.sync = host.wakes_at_refreshes() ? Monitor::Sync::wake
                           : has_vsync               ? Monitor::Sync::swap
                                                     : Monitor::Sync::none;
    return request;
}

FrameLoop::FrameLoop(Host& host, const WindowRequest& request, Duration opened)
    : host_(host), clock_(host.clock()), opened_(opened), workspace_(clock_, with_monitor(request, host)),
      ui_(host, workspace_, pacer_, request) {}

std::optional<Duration> FrameLoop::planned_length() const {
    const bool can_move = workspace_.is_open() && !host_.is_hidden() && !workspace_.has_finished();
    return can_move ? workspace_.playback().planned_length() : std::nullopt;
}

std::string FrameLoop::workload() const {
    const Settings& settings = workspace_.settings();
    std::string words = workspace_.scene().name + std::to_string(workspace_.session().sides().size());
    for (const Setting& row : settings.table()) {
        if (row.kind == Kind::toggle || row.kind == Kind::choice || row.kind == Kind::size) {
            words += settings.text(row);
        }
    }
    return words;
}

void FrameLoop::follow_settings() {
    if (!workspace_.is_open()) {
        return;
    }
    workspace_.set_refresh_rate(host_.refresh_rate());
    Pacer::Options options = workspace_.playback().pacing();
    // A recording takes turns with the frames, and would otherwise show in their lengths.
    options.exact = options.exact || (ui_.is_filming() && options.cap > 0);
    options.monitor = ui_.monitor();
    options.render_scale = ui_.can_scale() ? options.render_scale : 1;
    pacer_.configure(options);
    if (const std::string drawn = workload(); drawn != std::exchange(workload_, drawn)) {
        pacer_.forget_costs();
    }
    if (const bool prompt = options.limiter == LimiterMethod::precise;
        prompt != std::exchange(prompt_wakeups_, prompt)) {
        set_prompt_wakeups(prompt);
    }
    // A pause or a load must not count as a frame's length, nor must the picture that follows it.
    if (ui_.take_interruption(planned_length().has_value())) {
        ui_.catch_up();
        pacer_.restart();
    }
}

Json FrameLoop::report() const {
    if (!workspace_.is_open()) {
        throw Interrupted();
    }
    Json json = workspace_.single_run().report();
    json["window"] = {{"clock", pacer_.simulated() ? "simulated" : "real"},
                      {"render_scale", pacer_.render_scale()},
                      {"pictures", ui_.frames_drawn()},
                      {"first_frame_ms", in_milliseconds(ui_.first_shown().value_or(opened_) - opened_)},
                      {"gl_objects", gl::live_objects()}};
    return json;
}

} // namespace framelab
