#include "window/frame_loop.hpp"

#include <nlohmann/json.hpp>

namespace framelab {

bool FrameLoop::turn() {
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
    pacer_.finish_frame();
}

FrameLoop::FrameLoop(Host& host, const WindowRequest& request, Duration opened)
    : host_(host), clock_(host.clock()), opened_(opened), workspace_(clock_, request),
      ui_(host, workspace_, pacer_, request) {}

std::optional<Duration> FrameLoop::planned_length() const {
    const bool can_move = workspace_.is_open() && !host_.is_hidden() && !workspace_.has_finished();
    return can_move ? workspace_.playback().planned_length() : std::nullopt;
}

void FrameLoop::follow_settings() {
    if (!workspace_.is_open()) {
        return;
    }
    Pacer::Options options = workspace_.playback().pacing();
    // A recording takes turns with the frames, and would otherwise show in their lengths.
    options.exact = options.exact || (ui_.is_filming() && options.cap > 0);
    pacer_.configure(options);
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
                      {"pictures", ui_.frames_drawn()},
                      {"first_frame_ms", in_milliseconds(ui_.first_shown().value_or(opened_) - opened_)},
                      {"gl_objects", gl::live_objects()}};
    return json;
}

} // namespace framelab
