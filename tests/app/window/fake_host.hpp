#pragma once

#include "pictures.hpp"
#include "window/frame_loop.hpp"

namespace framelab {

/// A host with no window, whose events a test makes and whose clock only moves when it is read or waited on.
class FakeHost final : public Host, Clock {
public:
    explicit FakeHost(Size size = {720, 600}) : pixels(size) {}

    Duration now() override { return time += 20us; }
    void sleep_until(Duration moment) override { time = is_page ? time : std::max(time, moment); }

    Clock& clock() override { return *this; }
    std::optional<Event> next_event(Duration patience) override {
        if (events.empty()) {
            time += is_page ? 0ns : patience;
            return std::nullopt;
        }
        Event event = events.front();
        events.pop_front();
        return event;
    }
    [[nodiscard]] Size size() const override { return pixels; }
    [[nodiscard]] float scale() const override { return 1; }
    [[nodiscard]] bool is_hidden() const override { return false; }
    void swap() override {
        time += drawing;
        if (vsync && !is_page) {
            time = next_vblank();
        }
        if (on_swap) {
            on_swap();
        }
    }
    [[nodiscard]] std::optional<Hertz> refresh_rate() const override {
        return refresh ? std::optional(Hertz{std::round(refresh->value)}) : std::nullopt;
    }
    bool set_vsync(bool on) override {
        vsync = on && refresh;
        return refresh.has_value();
    }
    [[nodiscard]] bool wakes_at_refreshes() const override { return is_page; }
    void set_full_screen(bool on) override { full_screen = on; }
    std::string clipboard() override { return copied; }
    void set_clipboard(const std::string& text) override { copied = text; }
    void publish(const ControlPlaces& places) override { controls = places; }

    [[nodiscard]] Duration next_vblank() const { return refresh.value().time_of(refresh.value().count_by(time) + 1); }

    std::optional<Hertz> refresh; ///< of its screen, which it reports as a whole number, as systems do
    bool is_page = false;         ///< which cannot wait
    bool vsync = false;
    Duration drawing{}; ///< what each swap costs, before any wait
    std::function<void()> on_swap;
    Size pixels;
    Duration time = 1000s;
    std::deque<Event> events;
    ControlPlaces controls;
    std::string copied;
    bool full_screen = false;
};

/// The whole window, on a FakeHost.
struct FakeWindow {
    explicit FakeWindow(const WindowRequest& request, Size pixels = {720, 600})
        : host(pixels), loop(host, request, host.time) {}

    /// Runs for `length`, and on until it has taken all events, drawn its controls and loaded what was asked for.
    void turn(Duration length) {
        for (const Duration end = host.time + length;
             host.time < end || !host.events.empty() || host.controls.empty() || loop.workspace().loading();) {
            ASSERT_TRUE(loop.tick());
        }
    }
    /// Queues a press and its release.
    void click(Point place, bool is_touch = false) {
        host.events = {{.type = Event::Type::pointer_down, .place = place, .is_touch = is_touch},
                       {.type = Event::Type::pointer_up, .place = place, .is_touch = is_touch}};
    }

    FakeHost host;
    FrameLoop loop;
};

} // namespace framelab
