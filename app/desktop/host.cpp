#include "desktop/host.hpp"

#include "desktop/events.hpp"
#include "engine/desktop/chosen_dpi.hpp"
#include "engine/desktop/context.hpp"
#include "engine/platform/console.hpp"
#include "engine/platform/user_folders.hpp"
#include "window/frame_loop.hpp"

#include <SDL.h>
#include <nlohmann/json.hpp>

namespace framelab {
namespace {

constexpr Size default_window_size{1280, 720};

class DesktopHost final : public Host {
public:
    explicit DesktopHost(const DesktopOptions& options)
        : context_(options.size.value_or(default_window_size)), chosen_scale_(options.ui_scale),
          controls_file_(options.controls_file) {
        follow_display();
        if (SDL_Rect usable{}; !options.size && SDL_GetDisplayUsableBounds(0, &usable) == 0) {
            // With room for the title bar, which is not known yet.
            const glm::ivec2 fitting = glm::min(
                glm::vec2(gl::as_vector(default_window_size)) * ui_scale_,
                glm::max(glm::vec2(usable.w, usable.h) * 0.9F,
                         glm::min(glm::vec2(usable.w, usable.h), glm::vec2(gl::as_vector(default_window_size)))));
            SDL_SetWindowSize(context_.window(), fitting.x, fitting.y);
            SDL_SetWindowPosition(context_.window(), usable.x + (usable.w - fitting.x) / 2,
                                  usable.y + (usable.h - fitting.y) / 2);
        }
        SDL_ShowWindow(context_.window());
        SDL_GL_SetSwapInterval(0);
        follow_display();
    }

    Clock& clock() override { return clock_; }

    std::optional<Event> next_event(Duration patience) override {
        SDL_Event event;
        const auto milliseconds = static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(patience).count());
        for (int got = SDL_WaitEventTimeout(&event, std::max(milliseconds, 0)); got != 0; got = SDL_PollEvent(&event)) {
            // Wayland tells no window that it has moved, so any news of the window may mean another screen.
            if (event.type == SDL_WINDOWEVENT) {
                follow_display();
            }
            if (std::optional<Event> known = event_from(event, density())) {
                return known;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Size size() const override {
        Size pixels;
        SDL_GL_GetDrawableSize(context_.window(), &pixels.width, &pixels.height);
        return pixels;
    }
    [[nodiscard]] float scale() const override { return ui_scale_ * density(); }
    [[nodiscard]] bool is_hidden() const override {
        return (SDL_GetWindowFlags(context_.window()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
    }
    void swap() override { SDL_GL_SwapWindow(context_.window()); }
    [[nodiscard]] std::optional<Hertz> refresh_rate() const override { return refresh_rate_; }
    bool set_vsync(bool on) override { return SDL_GL_SetSwapInterval(on ? 1 : 0) == 0; }
    void set_full_screen(bool on) override {
        SDL_SetWindowFullscreen(context_.window(), on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }

    std::string clipboard() override {
        const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
        return text ? text.get() : "";
    }
    void set_clipboard(const std::string& text) override { SDL_SetClipboardText(text.c_str()); }

    void publish(const ControlPlaces& controls) override {
        if (!controls_file_.empty()) {
            OutputFile file(controls_file_);
            file.write(controls_json(controls));
            file.commit();
        }
    }

private:
    [[nodiscard]] int display() const { return std::max(SDL_GetWindowDisplayIndex(context_.window()), 0); }

    void follow_display() {
        ui_scale_ = chosen_scale_ ? *chosen_scale_ : display_scale();
        SDL_DisplayMode mode{};
        refresh_rate_ = SDL_GetCurrentDisplayMode(display(), &mode) == 0 ? refresh_rate_from_whole(mode.refresh_rate)
                                                                         : std::nullopt;
    }

    /// Pixels to one of the system's points.
    [[nodiscard]] float density() const {
        int points = 1;
        SDL_GetWindowSize(context_.window(), &points, nullptr);
        return static_cast<float>(size().width) / static_cast<float>(std::max(points, 1));
    }

    /// Where a screen's pixels are small and the system does not enlarge windows by itself, as on X11.
    [[nodiscard]] float display_scale() const {
        if (const std::optional<double> chosen = chosen_dpi(context_.window())) {
            return std::clamp(static_cast<float>(*chosen) / 96, 0.75F, 4.0F);
        }
        // This is the panel's physical density, which only hints at the scale that the user wants.
        float dpi = 0;
        if (std::string_view(SDL_GetCurrentVideoDriver()) != "x11" ||
            SDL_GetDisplayDPI(display(), nullptr, &dpi, nullptr) != 0) {
            return 1;
        }
        return std::clamp(std::floor(dpi / 96 * 2 + 0.2F) / 2, 1.0F, 3.0F);
    }

    SystemClock clock_;
    GlContext context_;
    std::optional<float> chosen_scale_;
    float ui_scale_ = 1;
    Path controls_file_;
    std::optional<Hertz> refresh_rate_;
};

} // namespace

Json show_window(WindowRequest request, const DesktopOptions& options) {
    const Duration opened = SystemClock().now();
    if (const Path folder = user_state_folder(); !folder.empty()) {
        request.state_file = folder / "window.json";
    }
    leave_own_console();
    DesktopHost host(options);
    FrameLoop loop(host, request, opened);
    while (loop.tick()) {
    }
    return loop.report();
}

} // namespace framelab
