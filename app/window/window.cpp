#include "window/window.hpp"

#include "window/keys.hpp"
#include "window/panel.hpp"
#include "window/picture_area.hpp"
#include "window/plots.hpp"
#include "window/screen.hpp"
#include "window/widgets.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

namespace framelab {
namespace {

/// How near to a deadline the window stops waiting on events, and leaves the rest to the limiter.
constexpr Duration limiter_margin = 2ms;
constexpr Duration repaint_interval = 12ms;
/// ImGui needs a few paints to settle after input.
constexpr int paints_after_input = 3;

/// The loop. A frame steps the stage and draws its picture; a repaint only draws the panel beside the picture it has.
class Window {
public:
    explicit Window(const WindowRequest& request)
        : request_(request), screen_(request.size, request.ui_scale), gui_(screen_.context(), screen_.scale()),
          workspace_(renderer_, request.shots_folder), panel_(workspace_, pacer_, gui_.title_font()) {}

    Json run() {
        open_first_run();
        while (!closing_ && !interrupted()) {
            workspace_.poll();
            follow_settings();
            turn();
        }
        set_prompt_wakeups(false);
        return report();
    }

private:
    /// The window shows progress until there is a run. With none to fall back on, a failure here is the command's.
    void open_first_run() {
        LiveRun& live = *workspace_.solo().edited();
        if (request_.remembered.size() == 1) {
            workspace_.restore(request_.remembered);
        } else {
            live.open(*request_.scene, request_.settings, {});
        }
        while (!live.poll()) {
            for (SDL_Event event; SDL_WaitEventTimeout(&event, 30) != 0;) {
                gui_.take(event);
                closing_ = closing_ || event.type == SDL_QUIT;
            }
            if (closing_ || interrupted()) {
                throw Interrupted();
            }
            gui_.begin();
            gl::clear_window(screen_.size(), palette::backdrop.srgba());
            draw_notices(workspace_, whole(screen_.size()));
            Gui::render();
            screen_.swap();
        }
        for (const std::string& note : live.run()->notes()) {
            workspace_.say(note);
        }
        if (request_.remembered.size() == 2) {
            workspace_.restore(request_.remembered);
        }
        for (std::size_t side = 0; side < request_.pictures.size(); ++side) {
            workspace_.compare_file(side, request_.pictures[side]);
        }
        log_frame();
        const Settings chosen = live.settings();
        Settings quick = chosen;
        assign(quick, live.scene().first_look);
        live.edit(quick);
        draw_picture();
        live.edit(chosen);
        paint();
        first_frame_ = clock_.now() - opened_;
        workspace_.picture_stale = true;
    }

    void follow_settings() {
        const Pacer::Options options = workspace_.stage().pacing();
        pacer_.configure(options);
        const Settings& settings = workspace_.solo().run().settings();
        if (const bool prompt = options.limiter == LimiterMethod::precise;
            prompt != std::exchange(prompt_wakeups_, prompt)) {
            set_prompt_wakeups(prompt);
        }
        if (const bool vsync = settings.is_on("vsync");
            vsync != std::exchange(vsync_, vsync) && SDL_GL_SetSwapInterval(vsync ? 1 : 0) != 0 && vsync) {
            workspace_.say("This display has no vsync", true);
        }
        if (std::erase_if(workspace_.messages, [&](const Message& message) { return message.until < clock_.now(); }) >
                0 ||
            workspace_.stage().loading()) {
            paints_owed_ = paints_after_input;
        }
        // The picture comes first, so that drawing it does not count against the first frame.
        if (std::exchange(workspace_.needs_new_base, false) && !minimised_) {
            if (workspace_.picture_stale) {
                draw_picture();
                paint();
            }
            pacer_.restart();
            frame_start_ = clock_.now();
            last_record_ = {};
        }
    }

    /// One frame, one repaint, or one wait for either.
    void turn() {
        closing_ = has_finished();
        const std::optional<Duration> length =
            workspace_.paused || minimised_ || closing_ ? std::nullopt : workspace_.stage().planned_length();
        const Duration now = clock_.now();
        const Duration handover = length ? pacer_.deadline(*length) - std::max(limiter_margin, *length / 16) : now + 1h;
        const bool wants_paint =
            !minimised_ && (paints_owed_ > 0 || workspace_.picture_stale || walking() != glm::vec3(0));
        const bool can_paint = wants_paint && now + paint_cost_ < handover;

        if (closing_) {
            return;
        }
        if (length && now >= handover) {
            take_events(0ns);
            if (const std::optional<Duration> still = workspace_.stage().planned_length();
                still && !workspace_.paused && !workspace_.needs_new_base) {
                frame(*still);
            }
        } else if (can_paint && now >= last_paint_ + repaint_interval) {
            take_events(0ns);
            walk();
            if (workspace_.picture_stale && clock_.now() + paint_cost_ + picture_cost_ < handover) {
                draw_picture();
            }
            paint();
        } else {
            take_events(std::min<Duration>(
                std::min(handover, can_paint ? last_paint_ + repaint_interval : handover) - now, 100ms));
        }
    }

    [[nodiscard]] bool has_finished() {
        Finish finish = request_.finish;
        if (finish.time && !pacer_.simulated()) {
            // A real frame that was aimed at the very end starts a moment after it.
            *finish.time += 1ms;
        }
        return closing_ || (workspace_.comparison() == nullptr && workspace_.solo().run().has_reached(finish));
    }

    void frame(Duration length) {
        Stage& stage = workspace_.stage();
        const bool simulated = pacer_.simulated();
        std::optional<Duration> measured;
        if (simulated) {
            pacer_.wait_simulated(length);
        } else {
            measured = pacer_.wait_real(length);
        }
        const Duration start = clock_.now();
        // The plots show a log's own frames, and otherwise the pictures that were drawn.
        const bool replaying = stage.pacing().replaying;
        FrameRecord record{.steps = 0};
        for (std::optional<Duration> next = length;
             next && !has_finished() && (simulated ? pacer_.take_simulated(*next) : record.steps == 0);
             next = stage.planned_length()) {
            stage.step(measured);
            log_frame();
            ++record.steps;
            if (replaying) {
                workspace_.record({.length = *next, .plotted = plotted_readings(workspace_.solo().run())});
            }
        }
        if (!simulated) {
            clock_.spin_until(start + from_milliseconds(workspace_.solo().run().settings().number("work")));
        }
        if (last_record_ && !replaying) {
            last_record_->length = start - frame_start_;
            last_record_->steps = record.steps;
            workspace_.record(*last_record_);
        }
        frame_start_ = start;
        record.plotted = plotted_readings(workspace_.solo().run());
        walk();
        draw_picture();
        record.work = clock_.now() - start;
        paint();
        record.swap = clock_.now() - start - record.work;
        last_record_ = record;
        ++pictures_;
        start_over_if_due();
    }

    void start_over_if_due() {
        Stage& stage = workspace_.stage();
        const Duration loop = stage.edited() == nullptr ? 0ns : from_seconds(stage.edited()->settings().number("loop"));
        if (loop > 0ns && stage.time() >= loop && !stage.loading() && !request_.finish.time &&
            !request_.finish.frames) {
            workspace_.play_from(0ns);
        } else if (!stage.planned_length() && !stage.loading()) {
            workspace_.say("The log has ended; R plays it again");
        }
    }

    void log_frame() {
        if (request_.csv != nullptr && workspace_.comparison() == nullptr) {
            request_.csv->add_row(workspace_.solo().run());
        }
    }

    void take_events(Duration patience) {
        if (gui_.has_unseen_change() && !minimised_) {
            clock_.sleep_until(clock_.now() + patience);
            return;
        }
        SDL_Event event;
        for (int got = SDL_WaitEventTimeout(
                 &event, static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(patience).count()));
             got != 0; got = gui_.has_unseen_change() ? 0 : SDL_PollEvent(&event)) {
            gui_.take(event);
            workspace_.attempt([&] { take(event); });
            paints_owed_ = paints_after_input;
        }
    }

    void take(const SDL_Event& event) {
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_q && (event.key.keysym.mod & KMOD_CTRL) != 0)) {
            closing_ = true;
        } else if (event.type == SDL_DROPFILE) {
            const std::unique_ptr<char, decltype(&SDL_free)> name(event.drop.file, SDL_free);
            workspace_.open_file(name.get());
        } else if (event.type == SDL_DROPTEXT) {
            SDL_free(event.drop.file);
        } else if (event.type == SDL_WINDOWEVENT) {
            const bool minimised = screen_.is_minimised();
            workspace_.needs_new_base |= minimised != std::exchange(minimised_, minimised);
        } else {
            take_shortcut(event, workspace_, panel_, gui_);
        }
    }

    void walk() {
        const Duration now = clock_.now();
        const auto seconds =
            static_cast<float>(in_seconds(std::min<Duration>(now - std::exchange(last_walk_, now), 200ms)));
        if (walking() != glm::vec3(0)) {
            workspace_.attempt([&] { workspace_.handle({.type = Input::Type::walk, .walked = walking() * seconds}); });
        }
    }

    [[nodiscard]] Rect picture_area() const {
        return screen_.area_beside(workspace_.panel_shown ? ui(Panel::width) : 0);
    }

    void draw_picture() {
        picture_cost_ = time_taken([&] {
            picture_ = nullptr;
            painted_area_ = picture_area().size();
            painted_stage_ = &workspace_.stage();
            workspace_.attempt([&] {
                picture_ = &workspace_.paint(painted_area_);
                gl::check_errors("drawing the picture");
            });
            // So that the time is this frame's work, and not the next swap's.
            gl::finish();
        });
        workspace_.picture_stale = false;
    }

    void paint() {
        last_paint_ = clock_.now();
        const Rect area = picture_area();
        const Size size = picture_ != nullptr && painted_stage_ == &workspace_.stage() ? picture_->size() : Size{};
        const Rect place = place_in(area, size);
        gl::clear_window(screen_.size(), palette::card.srgba());
        if (size.area() > 0) {
            picture_->present(place, screen_.size());
        }

        gui_.begin();
        take_pointer(workspace_, area, place, size);
        draw_notices(workspace_, area);
        panel_.draw();
        gl::bind_window(screen_.size());
        Gui::render();
        screen_.swap();

        workspace_.picture_stale |= picture_area().size() != painted_area_;
        paints_owed_ = tooltip_pending() || ImGui::IsAnyItemActive() || gui_.has_unseen_change() ? paints_after_input
                                                                                                 : paints_owed_ - 1;
        paints_owed_ = std::max(paints_owed_, 0);
        // The worst of late, so that a repaint does not run across a deadline.
        paint_cost_ = std::max(std::min<Duration>(clock_.now() - last_paint_, 2 * paint_cost_ + 1ms),
                               paint_cost_ - paint_cost_ / 8);
    }

    [[nodiscard]] Json report() {
        Json json = workspace_.solo().run().report();
        json["window"] = {{"clock", pacer_.simulated() ? "simulated" : "real"},
                          {"pictures", pictures_},
                          {"first_frame_ms", in_milliseconds(first_frame_)},
                          {"gl_objects", gl::live_objects()}};
        return json;
    }

    const WindowRequest& request_;
    SystemClock clock_;
    Duration opened_ = clock_.now();
    Screen screen_;
    Gui gui_;
    Renderer renderer_;
    Pacer pacer_{clock_};
    Workspace workspace_;
    Panel panel_;

    const gl::Target* picture_ = nullptr;
    const Stage* painted_stage_ = nullptr;
    Size painted_area_;
    std::optional<FrameRecord> last_record_;
    Duration frame_start_{};
    Duration last_paint_{};
    Duration last_walk_{};
    Duration paint_cost_ = 5ms;
    Duration picture_cost_{};
    Duration first_frame_{};
    std::int64_t pictures_ = 0;
    int paints_owed_ = paints_after_input;
    bool closing_ = false;
    bool minimised_ = false;
    bool vsync_ = false;
    bool prompt_wakeups_ = false;
};

} // namespace

Setting ui_scale_setting() {
    return {.name = "ui-scale",
            .kind = Kind::number_or_choice,
            .initial = "auto",
            .min = 0.75,
            .max = 4,
            .choices = {"auto"},
            .help = "Enlarges the panel; auto follows the screen"};
}

Json show_window(const WindowRequest& request) {
    return Window(request).run();
}

} // namespace framelab
