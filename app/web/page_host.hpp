#pragma once

#include "engine/ui/host.hpp"

#include <emscripten/val.h>

namespace framelab {

/// The page, by way of the `page` object in page.js.
class PageHost final : public Host {
public:
    Clock& clock() override { return clock_; }
    std::optional<Event> next_event(Duration patience) override;

    [[nodiscard]] Size size() const override {
        return {page_["canvas"]["width"].as<int>(), page_["canvas"]["height"].as<int>()};
    }
    [[nodiscard]] float scale() const override { return page_["density"].as<float>() * ui_scale; }
    [[nodiscard]] bool is_hidden() const override { return page_.call<bool>("takeHidden"); }
    void swap() override {}
    [[nodiscard]] std::optional<Hertz> refresh_rate() const override {
        const auto rate = page_["refreshRate"].as<double>();
        return rate > 0 ? std::optional(Hertz{rate}) : std::nullopt;
    }
    [[nodiscard]] bool wakes_at_refreshes() const override { return true; }
    bool set_vsync(bool /*on*/) override { return true; }
    void set_full_screen(bool on) override { page_.call<void>("setFullScreen", on); }

    std::string clipboard() override { return page_["pasted"].as<std::string>(); }
    void set_clipboard(const std::string& text) override { page_.call<void>("copy", text); }
    bool pick_file() override;
    std::string deliver(const Path& file) override;
    std::string link_to(const std::string& words) override { return page_.call<std::string>("linkTo", words); }
    void publish(const ControlPlaces& controls) override { page_.set("controls", controls_json(controls)); }

    [[nodiscard]] emscripten::val& page() { return page_; }

    float ui_scale = 1;

private:
    /// A page may not sleep: it gives its turn back, and the browser paces the next.
    class PageClock final : public Clock {
    public:
        Duration now() override { return SystemClock().now(); }
        void sleep_until(Duration /*moment*/) override {}
    };

    emscripten::val page_ = emscripten::val::global("page");
    PageClock clock_;
};

} // namespace framelab
