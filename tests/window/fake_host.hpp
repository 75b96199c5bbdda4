#pragma once

#include "pictures.hpp"
#include "window/frame_loop.hpp"

namespace framelab {

/// A host with no window, whose events a test makes and whose clock only moves when it is read or waited on.
class FakeHost final : public Host, Clock {
public:
    Duration now() override { return time += 20us; }
    void sleep_until(Duration moment) override { time = std::max(time, moment); }

    Clock& clock() override { return *this; }
    std::optional<Event> next_event(Duration patience) override {
        if (events.empty()) {
            time += patience;
            return std::nullopt;
        }
        Event event = events.front();
        events.pop_front();
        return event;
    }
    [[nodiscard]] Size size() const override { return pixels; }
    [[nodiscard]] float scale() const override { return 1; }
    [[nodiscard]] bool is_hidden() const override { return false; }
    void swap() override {}
    bool set_vsync(bool /*on*/) override { return false; }
    void set_full_screen(bool on) override { full_screen = on; }
    std::string clipboard() override { return copied; }
    void set_clipboard(const std::string& text) override { copied = text; }
    void publish(const ControlPlaces& places) override { controls = places; }

    Size pixels{720, 600};
    Duration time = 1000s;
    std::deque<Event> events;
    ControlPlaces controls;
    std::string copied;
    bool full_screen = false;
};

} // namespace framelab
