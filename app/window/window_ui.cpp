#include "window/window_ui.hpp"

#include "engine/ui/widgets.hpp"
#include "window/lecture/pager.hpp"
#include "window/model/lecturing.hpp"
#include "window/picture_area.hpp"
#include "window/timeline/transport.hpp"

namespace framelab {
namespace {

constexpr Duration repaint_interval = 12ms;
/// ImGui needs a few paints to settle after input.
constexpr int paints_after_input = 3;

} // namespace

WindowUi::WindowUi(Host& host, Workspace& workspace, const Pacer& pacer, const WindowRequest& request)
    : host_(host), clock_(host.clock()), workspace_(workspace), pacer_(pacer),
      gui_(host, Layout::fitting_scale(host.size(), host.scale()), Theme::dark),
      actions_(host, workspace, renderer_, request) {}

Layout WindowUi::layout() const {
    const bool presents = workspace_.state().presenting && workspace_.is_open();
    return {host_.size(), gui_.scale(), actions_.chrome,
            presents ? std::optional(workspace_.settings().as<PictureOptions>().text_scale) : std::nullopt};
}

Monitor WindowUi::monitor() const {
    return {workspace_.monitor().refresh, host_.wakes_at_refreshes() ? Monitor::Sync::wake
                                          : vsync_                   ? Monitor::Sync::swap
                                                                     : Monitor::Sync::none};
}

void WindowUi::take_events(Duration patience) {
    if (gui_.has_unseen_change() && !host_.is_hidden()) {
        clock_.sleep_until(clock_.now() + patience);
        return;
    }
    for (std::optional<Event> event = next_event(patience); event;
         event = gui_.has_unseen_change() ? std::nullopt : next_event({})) {
        paints_owed_ = paints_after_input;
        gui_.take(*event);
        workspace_.messages.attempt([&] { keys_.take(*event); });
    }
}

std::optional<Event> WindowUi::next_event(Duration patience) {
    while (filtered_.empty()) {
        const std::optional<Event> event = host_.next_event(std::exchange(patience, {}));
        if (!event) {
            return std::nullopt;
        }
        const Rect page = layout().main_area();
        if (event->type == Event::Type::pointer_down) {
            swipes_page_ = page_in_front(actions_.pages) != nullptr && event->place.x >= static_cast<float>(page.x) &&
                           event->place.y < static_cast<float>(page.y + page.height);
        }
        filtered_ = swipes_.filter(*event,
                                   Gui::has_keyboard() ? Rect{}
                                   : swipes_page_      ? page
                                                       : layout().panel,
                                   gui_.scale());
        paints_owed_ = paints_after_input;
    }
    const Event first = filtered_.front();
    filtered_.erase(filtered_.begin());
    return first;
}

void WindowUi::take_input() {
    take_events();
    // On the real clock or under vsync, a repaint would make the frame late.
    if (pacer_.simulated() && !vsync_) {
        answer_clicks();
    }
    workspace_.poll();
    if (workspace_.is_open()) {
        for (const auto& page : actions_.pages) {
            workspace_.messages.attempt([&] { page->poll(); });
        }
        workspace_.messages.attempt([&] { follow_lecture_file(workspace_); });
        workspace_.messages.attempt([&] { actions_.exporter.poll(); });
    }
}

bool WindowUi::take_interruption(bool is_playing) {
    const std::uint64_t played = is_playing ? workspace_.session().id() : 0;
    const bool has_changed = std::exchange(session_played_, played) != played;
    return actions_.exporter.take_interruption() || has_changed;
}

void WindowUi::answer_clicks() {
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
    if (!pacer_.simulated()) {
        frame.frame = workspace_.single_run().frame().index;
    }
    walk();
    queue_.begin_frame();
    draw_picture();
    draw_controls();
    queue_.end_frame();
    frame.cpu = clock_.now() - pacer_.frame_start() - awaited;
    show();
    frame.blocked = clock_.now() - pacer_.frame_start() - awaited - frame.cpu;
    picture_cost_ = std::max(picture_cost_, clock_.now() - stepped - paint_cost_ - (vsync_ ? swapping_ : 0ns));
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
    if (frame.frame && !workspace_.session().is_comparison()) {
        const FrameCost cost{.cpu = frame.cpu + (vsync_ ? 0ns : rest), .gpu = gpu, .vsync = vsync_ ? rest : 0ns};
        workspace_.playback().note_cost(*frame.frame, cost);
    }
}

void WindowUi::catch_up() {
    recent_frames_.clear();
    // The first picture shows something at once, and the second takes the time to prepare for those that follow.
    for (const bool prepares : {false, true}) {
        if (!host_.is_hidden() && (prepares ? workspace_.playback().planned_length().has_value() : is_stale())) {
            draw_picture(prepares);
            draw_controls();
            show();
        }
    }
}

void WindowUi::idle_until(Duration deadline) {
    if (workspace_.messages.expire() || workspace_.loading() || is_filming()) {
        paints_owed_ = paints_after_input;
    }
    const Duration now = clock_.now();
    const bool stale = is_stale();
    const bool wanted = !host_.is_hidden() && (paints_owed_ > 0 || stale || keys_.walking() != glm::vec3(0));
    // Under vsync each repaint takes up a refresh, and the last one before the deadline belongs to the next frame.
    const Duration refresh = vsync_ ? host_.refresh_rate().value_or(Hertz{60}).period() : 0ns;
    const Duration next_paint = last_paint_ + std::max(repaint_interval, refresh);
    if (!wanted || std::max(now, next_paint) + paint_cost_ + refresh >= deadline) {
        take_events(std::min<Duration>(deadline - now, 100ms));
    } else if (now < next_paint) {
        take_events(next_paint - now);
    } else {
        walk();
        if (stale && now + paint_cost_ + picture_cost_ + refresh < deadline) {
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
    if (workspace_.is_open() && keys_.walking() != glm::vec3(0)) {
        workspace_.messages.attempt(
            [&] { actions_.handle({.type = Input::Type::walk, .walked = keys_.walking() * seconds}); });
    }
}

void WindowUi::follow_settings() {
    const Settings& settings = workspace_.settings();
    const auto picture = settings.as<PictureOptions>();
    actions_.chrome.shows_trace = workspace_.session().edited().run().plays_trace();
    // An audience sits further away. It reads the picture and the banner, so the controls stay small.
    const auto to_fill = [&](float lines) {
        return std::max(static_cast<float>(host_.size().height) / lines, host_.scale());
    };
    const float controls = workspace_.state().presenting ? to_fill(800) : host_.scale() * picture.text_scale;
    if (!gui_.restyle(Layout::fitting_scale(host_.size(), controls), picture.theme)) {
        paints_owed_ = paints_after_input;
    }
    actions_.stage.density = std::clamp(
        std::floor((workspace_.state().presenting ? to_fill(520 * std::sqrt(picture.text_scale)) : host_.scale()) * 8) /
            8,
        1.0F, 8.0F);
    if (const bool wanted = settings.as<PlayOptions>().vsync; wanted != std::exchange(wants_vsync_, wanted)) {
        vsync_ = host_.set_vsync(wanted) && wanted && !host_.wakes_at_refreshes();
        if (wanted && !vsync_ && !host_.wakes_at_refreshes()) {
            workspace_.messages.say("This display has no vsync", true);
        }
    }
    if (const bool full =
            (workspace_.state().presenting && !workspace_.state().presents_in_window) || actions_.chrome.full_screen;
        full != std::exchange(full_screen_, full)) {
        host_.set_full_screen(full);
    }
}

void WindowUi::draw_picture(bool before_play) {
    renderer_.has_filled_a_cache = false;
    follow_settings();
    picture_cost_ = time_taken([&] {
        workspace_.messages.attempt([&] {
            Playback& playback = workspace_.playback();
            const bool moving = playback.planned_length().has_value();
            actions_.stage.paint(playback, layout().picture.size(),
                                 {.live = true,
                                  .moving = moving,
                                  .before_play = before_play,
                                  .render_scale = moving ? pacer_.render_scale() : 1});
        });
    });
}

void WindowUi::draw_controls() {
    last_paint_ = clock_.now();
    const bool is_open = workspace_.is_open();
    if (is_open) {
        follow_settings();
    }
    const Layout parts = layout();
    gl::clear_window(host_.size(), glm::unpackUnorm4x8(ink(palette::card)));
    gui_.begin();
    if (is_open) {
        const double render_scale = workspace_.playback().planned_length() ? pacer_.render_scale() : 1;
        const float swiped = swipes_.take_scroll();
        panel_.draw(parts.panel, swipes_page_ ? 0 : swiped, render_scale);
        banner_.draw(parts.banner);
        draw_pager(actions_, parts.pager);
        if (awaits_stop(workspace_)) {
            // The old picture would belie the new caption.
        } else if (Page* page = page_in_front(actions_.pages); parts.transport.height > 0 && page != nullptr) {
            page->draw(parts.main_area(), swipes_page_ ? swiped : 0);
        } else if (parts.transport.height > 0) {
            const gl::Target* picture = actions_.stage.picture();
            const Size size = picture != nullptr ? picture->size() : Size{};
            take_pointer(actions_, parts.picture, size);
            if (picture != nullptr) {
                picture->present(place_in(parts.picture, picture->size()), host_.size());
            }
            const auto drawn = static_cast<double>(recent_frames_.size()) - 1;
            draw_transport(actions_, parts, pacer_,
                           drawn > 0 ? drawn / in_seconds(recent_frames_.back() - recent_frames_.front()) : 0);
            timeline_.draw(parts.timeline, render_scale < 1);
        }
        stop_dialog_.draw();
        actions_.browser.draw();
    }
    draw_notices(actions_, is_open && parts.transport.height > 0 ? parts.picture : whole(host_.size()));
    gl::bind_window(host_.size());
    gui_.render();
}

void WindowUi::show() {
    const Duration painted = clock_.now();
    host_.swap();
    swapping_ = clock_.now() - painted;
    if (!first_shown_ && workspace_.is_open() && actions_.stage.picture() != nullptr) {
        first_shown_ = clock_.now();
    }
    const bool unsettled = tooltip_pending() || ImGui::IsAnyItemActive() || gui_.has_unseen_change();
    paints_owed_ = unsettled ? paints_after_input : std::max(paints_owed_ - 1, 0);
    // The worst of late, so that a repaint does not run across a deadline.
    paint_cost_ = std::max(std::min<Duration>((vsync_ ? painted : clock_.now()) - last_paint_, 2 * paint_cost_ + 1ms),
                           paint_cost_ - paint_cost_ / 8);
    actions_.run();
}

} // namespace framelab
