#include "window/frame_loop.hpp"

#include <nlohmann/json.hpp>

namespace framelab {

bool FrameLoop::turn() {
    ui_.take_input();
    workspace_.poll();
    follow_settings();
    if (workspace_.has_finished() || interrupted()) {
        return false;
    }

    // How long this frame should last: 1 / the cap. There is none while paused.
    const std::optional<Duration> planned = workspace_.planned_length();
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
        clock_.spin_until(clock_.now() + workspace_.play_options().work);
    } else {
        // Where drawing cannot keep up with the cap: step through every frame that has come due, and draw the last.
        pacer_.wait_simulated(planned);
        for (std::optional<Duration> next = planned; next && pacer_.take_simulated(*next);
             next = workspace_.planned_length()) {
            workspace_.step(*next);
        }
    }
    ui_.draw_frame();
    pacer_.finish_frame();
}

FrameLoop::FrameLoop(Host& host, const WindowRequest& request, Duration opened)
    : clock_(host.clock()), opened_(opened), workspace_(host, renderer_, request),
      ui_(host, workspace_, pacer_, request.presenter) {}

void FrameLoop::follow_settings() {
    if (!workspace_.is_open()) {
        return;
    }
    const Pacer::Options options = workspace_.pacing();
    pacer_.configure(options);
    if (const bool prompt = options.limiter == LimiterMethod::precise;
        prompt != std::exchange(prompt_wakeups_, prompt)) {
        set_prompt_wakeups(prompt);
    }
    // A pause or a load must not count as a frame's length, nor must the picture that follows it.
    if (workspace_.take_interruption()) {
        ui_.catch_up();
        pacer_.restart();
    }
}

Json FrameLoop::report() const {
    if (!workspace_.is_open()) {
        throw Interrupted();
    }
    Json json = workspace_.solo_run().report();
    json["window"] = {{"clock", pacer_.simulated() ? "simulated" : "real"},
                      {"pictures", ui_.frames_drawn()},
                      {"first_frame_ms", in_milliseconds(ui_.first_shown().value_or(opened_) - opened_)},
                      {"gl_objects", gl::live_objects()}};
    return json;
}

} // namespace framelab
