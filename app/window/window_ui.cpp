#include "window/window_ui.hpp"

#include "window/gui/widgets.hpp"
#include "window/picture_area.hpp"
#include "window/timeline/transport.hpp"

namespace framelab {
namespace {

constexpr Duration repaint_interval = 12ms;
/// ImGui needs a few paints to settle after input.
constexpr int paints_after_input = 3;

} // namespace

WindowUi::WindowUi(Host& host, Workspace& workspace, const Pacer& pacer, bool presenter)
    : host_(host), clock_(host.clock()), workspace_(workspace), pacer_(pacer), chrome_{.presenter = presenter},
      gui_(host, Layout::fitting_scale(host.size(), host.scale()), Theme::dark),
      keys_(workspace, chrome_, actions_, gui_), panel_(workspace, chrome_, actions_) {}

void WindowUi::take_events(Duration patience) {
    if (gui_.has_unseen_change() && !host_.is_hidden()) {
        clock_.sleep_until(clock_.now() + patience);
        return;
    }
    for (std::optional<Event> event = host_.next_event(patience); event;
         event = gui_.has_unseen_change() ? std::nullopt : host_.next_event({})) {
        gui_.take(*event);
        workspace_.messages().attempt([&] { keys_.take(*event); });
        paints_owed_ = paints_after_input;
    }
}

void WindowUi::take_input() {
    take_events();
    if (!pacer_.simulated()) {
        return; // On the real clock, a repaint would make the frame late.
    }
    // The controls see a whole click now, where it would take several pictures to get through.
    constexpr int most_paints = 8; // so that a stream of keys cannot stop the picture
    for (int paint = 0; paint < most_paints && gui_.has_unseen_change() && !host_.is_hidden(); ++paint) {
        draw_controls();
        show();
        take_events();
    }
}

void WindowUi::draw_frame() {
    const Duration stepped = clock_.now();
    const Duration gpu = queue_.await_frame();
    const Duration awaited = clock_.now() - stepped;
    if (in_flight_) {
        in_flight_->blocked += awaited;
        note_cost(gpu);
    }
    InFlight frame;
    for (const Journal* journal : workspace_.player().journals()) {
        // On the simulated clock a picture's work spans several frames, and says nothing of any one.
        frame.frames.push_back(pacer_.simulated() ? -1 : journal->present());
    }
    walk();
    queue_.begin_frame();
    draw_picture();
    draw_controls();
    queue_.end_frame();
    frame.cpu = clock_.now() - pacer_.frame_start() - awaited;
    show();
    frame.blocked = clock_.now() - pacer_.frame_start() - awaited - frame.cpu;
    picture_cost_ = std::max(picture_cost_, clock_.now() - stepped - paint_cost_);
    in_flight_ = frame;

    ++frames_drawn_;
    for (recent_frames_.push_back(stepped); recent_frames_.size() > 2 && stepped - recent_frames_[1] >= 1s;) {
        recent_frames_.pop_front();
    }
}

void WindowUi::note_cost(Duration gpu) {
    const InFlight frame = std::exchange(in_flight_, {}).value();
    // A software renderer does part of its work while the CPU's clock runs.
    gpu = on_software_ ? std::min(gpu, frame.blocked) : gpu;
    const Duration rest = std::max(frame.blocked - gpu, 0ns);
    const std::vector<Journal*> journals = workspace_.player().journals();
    for (std::size_t i = 0; i < journals.size() && journals.size() == frame.frames.size(); ++i) {
        journals[i]->note_cost(frame.frames[i],
                               {.cpu = frame.cpu + (vsync_ ? 0ns : rest), .gpu = gpu, .vsync = vsync_ ? rest : 0ns});
    }
}

void WindowUi::catch_up() {
    recent_frames_.clear();
    if (!host_.is_hidden() && workspace_.needs_paint(layout().picture.size())) {
        draw_picture();
        draw_controls();
        show();
    }
}

void WindowUi::idle_until(Duration deadline) {
    if (workspace_.messages().expire() || workspace_.loading()) {
        paints_owed_ = paints_after_input;
    }
    const Duration now = clock_.now();
    const bool stale = workspace_.needs_paint(layout().picture.size());
    const bool wanted = !host_.is_hidden() && (paints_owed_ > 0 || stale || keys_.walking() != glm::vec3(0));
    if (!wanted || now + paint_cost_ >= deadline) {
        take_events(std::min<Duration>(deadline - now, 100ms));
    } else if (now < last_paint_ + repaint_interval) {
        take_events(std::min(deadline, last_paint_ + repaint_interval) - now);
    } else {
        walk();
        if (stale && now + paint_cost_ + picture_cost_ < deadline) {
            draw_picture();
        }
        draw_controls();
        show();
    }
}

void WindowUi::walk() {
    const Duration now = clock_.now();
    const auto seconds =
        static_cast<float>(in_seconds(std::min<Duration>(now - std::exchange(last_walk_, now), 200ms)));
    if (keys_.walking() != glm::vec3(0)) {
        workspace_.messages().attempt(
            [&] { workspace_.handle({.type = Input::Type::walk, .walked = keys_.walking() * seconds}); });
    }
}

void WindowUi::follow_settings() {
    const Settings& settings = workspace_.track().settings();
    const auto picture = settings.as<PictureOptions>();
    chrome_.shows_log = workspace_.track().run().plays_log();
    // An audience sits further away.
    const float presenting =
        chrome_.presenter ? std::max(static_cast<float>(host_.size().height) / 640 / host_.scale(), 1.0F) : 1;
    if (!gui_.restyle(Layout::fitting_scale(host_.size(), host_.scale() * picture.text_scale * presenting),
                      picture.theme)) {
        paints_owed_ = paints_after_input;
    }
    if (const bool vsync = settings.as<PlayOptions>().vsync;
        vsync != std::exchange(vsync_, vsync) && !host_.set_vsync(vsync) && vsync) {
        workspace_.messages().say("This display has no vsync", true);
    }
    if (const bool full = chrome_.presenter || chrome_.full_screen; full != std::exchange(full_screen_, full)) {
        host_.set_full_screen(full);
    }
}

void WindowUi::draw_picture() {
    follow_settings();
    picture_cost_ = time_taken([&] { workspace_.paint(layout().picture.size()); });
}

void WindowUi::draw_controls() {
    last_paint_ = clock_.now();
    const bool is_open = workspace_.is_open();
    if (is_open) {
        follow_settings();
    }
    const Layout parts = layout();
    const gl::Target* picture = is_open && parts.transport.height > 0 ? workspace_.player().picture() : nullptr;
    const Size size = picture != nullptr ? picture->size() : Size{};
    gl::clear_window(host_.size(), glm::unpackUnorm4x8(ink(palette::card)));
    if (picture != nullptr) {
        picture->present(place_in(parts.picture, size), host_.size());
    }

    gui_.begin();
    if (is_open) {
        const auto drawn = static_cast<double>(recent_frames_.size()) - 1;
        panel_.draw(parts.panel,
                    {pacer_, drawn > 0 ? drawn / in_seconds(recent_frames_.back() - recent_frames_.front()) : 0});
        draw_caption(workspace_, parts.caption);
        if (parts.transport.height > 0) {
            take_pointer(workspace_, actions_, parts.picture, size);
            editor_.draw(workspace_, actions_, place_in(parts.picture, size));
            draw_transport(workspace_, chrome_, actions_, parts);
            timeline_.draw(workspace_, actions_, parts.timeline);
        }
        actions_.browser.draw();
    }
    draw_notices(workspace_, chrome_, is_open && parts.transport.height > 0 ? parts.picture : whole(host_.size()));
    gl::bind_window(host_.size());
    gui_.render();
}

void WindowUi::show() {
    host_.swap();
    if (!first_shown_ && workspace_.is_open() && workspace_.player().picture() != nullptr) {
        first_shown_ = clock_.now();
    }
    const bool unsettled = tooltip_pending() || ImGui::IsAnyItemActive() || gui_.has_unseen_change();
    paints_owed_ = unsettled ? paints_after_input : std::max(paints_owed_ - 1, 0);
    // The worst of late, so that a repaint does not run across a deadline.
    paint_cost_ =
        std::max(std::min<Duration>(clock_.now() - last_paint_, 2 * paint_cost_ + 1ms), paint_cost_ - paint_cost_ / 8);
    actions_.run(workspace_.messages());
}

} // namespace framelab
