#include "window/model/workspace.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace framelab {
namespace {

/// Most runs are ready within this, and should not flash a progress bar.
constexpr Duration quick_load = 20ms;
constexpr Duration storing_delay = 250ms;

/// A scene whose default cap is not 60 has a reason for it.
Assignments suiting(const Monitor& monitor, const Scene& scene) {
    Assignments all{{"vsync", monitor.sync == Monitor::Sync::swap ? "on" : "off"}};
    if (scene.defaults().matches({{"fps", "60"}})) {
        all.emplace_back("fps", print_number(monitor.smooth_cap().value));
    }
    return all;
}

} // namespace

bool has_usual_cap(const Settings& settings) {
    return settings.matches({{"fps", "60"}}) && !settings.as<PresentConfig>().is_on();
}

Workspace::Workspace(Clock& clock, WindowRequest request)
    : messages(clock), clock_(clock), request_(std::move(request)) {
    std::string stored;
    if (!request_.state_file.empty()) {
        messages.attempt([&] { stored = read_state_file(request_.state_file, notebook); });
    }
    stored = request_.resumed.empty() ? stored : request_.resumed;
    if (!request_.complaint.empty()) {
        messages.say(request_.complaint, true);
    }
    if (request_.resumes && !stored.empty()) {
        notebook.show_all_typed();
        loader_.start([stored](const Loader& loader) { return load_window_state(stored, loader); });
    } else {
        start_first();
    }
    poll(); // So that it loads while the rest of the window is made.
}

void Workspace::start_first() {
    SessionDesc first = request_.desc;
    for (auto& [run, picture] : first.sides) {
        const bool names_cap = request_.names_cap || !has_usual_cap(run.settings);
        for (const auto& [name, text] : suiting(monitor(), *run.scene)) {
            if (name == "fps" ? names_cap : request_.names_vsync) {
                chosen_.emplace(run.scene, name);
            } else {
                run.settings.assign({{name, text}});
            }
        }
    }
    start(std::move(first), false);
}

SessionDesc Workspace::wanted() const {
    return pending_ ? pending_->wanted : SessionDesc::of(session());
}

const Scene& Workspace::scene() const {
    return pending_ ? *pending_->wanted.edited().scene : session().edited().run().scene();
}

const Settings& Workspace::settings() const {
    return pending_ ? pending_->wanted.edited().settings : session().edited().run().settings();
}

std::size_t Workspace::editable_panes() const {
    const Run& run = single_run();
    const bool is_shown = &scene() == &run.scene() && !session().is_comparison() &&
                          scene().lesson_in(settings()) == scene().lesson_in(run.settings());
    return is_shown ? run.simulation().code().size() : 0;
}

const Arrangement& Workspace::arrangement() const {
    return pending_ ? pending_->wanted.arrangement : session().arrangement;
}

Settings Workspace::defaults_of(const Scene& scene) const {
    Settings settings = scene.defaults();
    settings.assign(suiting(monitor(), scene));
    return settings;
}

Settings Workspace::settings_of(const Scene& scene) const {
    Settings settings = defaults_of(scene);
    settings.assign(scene.demonstration);
    if (&scene == &single_run().scene()) {
        settings = single_run().settings();
    } else if (left_.contains(&scene)) {
        settings = left_.at(&scene);
    }
    end_at(settings, std::nullopt);
    forget_input(settings);
    notebook.recall(scene, settings);
    return settings;
}

void Workspace::change(const Settings& settings) {
    if (settings == this->settings()) {
        return;
    }
    for (const Setting* row : settings.differences(this->settings())) {
        chosen_.emplace(&scene(), row->name);
    }
    const SessionDesc before = wanted();
    SessionDesc after = before;
    after.edit(settings);
    if (after.needs_new_runs(before)) {
        open(from_the_start(std::move(after)));
        return;
    }
    if (pending_) {
        pending_->wanted = std::move(after);
        return;
    }
    Session next = session();
    const bool is_still = playback().is_paused() && !next.is_comparison();
    if (const auto machine = settings.as<PresentConfig>();
        is_still && machine.is_on() && machine != before.edited().settings.as<PresentConfig>()) {
        next.apply_in_advance(settings);
    }
    // Only while a run plays on is a look around part of what happens in it.
    const bool is_live = !playback().is_paused() && !playback().looped() && !next.is_comparison();
    for (std::size_t side = 0; side < after.sides.size(); ++side) {
        next.apply(side, after.sides[side].run.settings,
                   is_live ? Journal::Looks::from_now_on : Journal::Looks::at_all_times);
    }
    commit(std::move(next));
}

void Workspace::change_by_typing(const Settings& settings) {
    notebook.note_typing(scene(), this->settings(), settings);
    change(settings);
}

void Workspace::arrange(const Arrangement& arrangement) {
    if (pending_ && pending_->wanted.sides.size() == session().sides().size()) {
        // Sides that are running again would come with the old one.
        Arrangement& wanted = pending_->wanted.arrangement;
        wanted.look = arrangement.look;
        wanted.shows_page = arrangement.shows_page;
        wanted.edited_side = arrangement.edited_side % session().sides().size();
    }
    Session next = session();
    next.arrangement = arrangement;
    next.arrangement.edited_side %= next.sides().size();
    commit(std::move(next));
}

SessionDesc Workspace::from_the_start(SessionDesc desc) const {
    for (SessionDesc::Side& side : desc.sides) {
        side.run.state.clear();
    }
    desc.start = {.frames = 0};
    desc.keeps_size = desc.may_lose_files = false;
    desc.loop.reset();
    if (desc.is_comparison() && session().is_comparison()) {
        // Paused, both sides come back to the same moment, so that a change can be seen.
        desc.start = {.time = playback().is_paused() ? session().time() : 0ns, .at_end_of_trace = true};
        for (const auto [at, length] : pending_ ? std::vector<Episode>() : session().hitches()) {
            for (SessionDesc::Side& side : desc.sides) {
                Settings& settings = side.run.settings;
                settings.append(settings[&FrameOptions::hitches],
                                fmt::format("{}:{}", in_seconds(at), in_milliseconds(length)));
            }
        }
    }
    return desc;
}

SessionDesc Workspace::restarted() const {
    SessionDesc desc = from_the_start(wanted());
    desc.start = {.frames = 0};
    for (SessionDesc::Side& side : desc.sides) {
        forget_input(side.run.settings);
    }
    return desc;
}

void Workspace::commit(WindowState next) {
    history_.record(state_, next);
    put(std::move(next));
}

void Workspace::commit(Session next) {
    WindowState state = state_;
    state.playbacks.back() = {std::move(next), playback().is_paused(), playback().looped()};
    commit(std::move(state));
}

void Workspace::put(WindowState state) {
    if (is_open()) {
        left_.insert_or_assign(&single_run().scene(), single_run().settings());
    }
    state_ = std::move(state);
    notebook.note_shown(single_run().scene(), single_run().settings());
    store_at_ = clock_.now() + storing_delay;
}

void Workspace::return_to(WindowState earlier, const Settings& room) {
    Playback& shown = earlier.playbacks.back();
    Session session = shown.session();
    for (std::size_t side = 0; side < session.sides().size(); ++side) {
        Settings settings = session.sides()[side].run().settings();
        settings.take_from(room, &Setting::follows_window);
        session.apply(side, settings, Journal::Looks::at_all_times);
    }
    shown = {std::move(session), shown.is_paused(), shown.looped()};
    cancel();
    commit(std::move(earlier));
}

void Workspace::start(SessionDesc desc, bool is_step) {
    for (SessionDesc::Side& side : desc.sides) {
        SavedRun& run = side.run;
        // Typed code may be brought back in another folder.
        for (const CodeSettings::Pane& pane : run.scene->panes()) {
            if (const std::string file = run.settings.text(pane.file); !file.empty()) {
                run.settings.assign({{pane.file, std::filesystem::absolute(file).string()}});
            }
        }
    }
    pending_ = {.wanted = desc, .is_step = is_step || (pending_ && pending_->is_step)};
    loader_.start([desc](const Loader& loader) { return load_session(desc, loader); });
    if (is_open()) {
        store_at_ = clock_.now() + storing_delay;
        poll(quick_load);
    }
}

void Workspace::cancel() {
    loader_.start(nullptr);
    pending_.reset();
}

void Workspace::run_again(Duration time, std::optional<TimeRange> loop) {
    SessionDesc desc = from_the_start(wanted());
    desc.start = {.time = time, .at_end_of_trace = desc.is_comparison()};
    desc.paused = time > 0ns ? std::optional(false) : desc.paused;
    desc.loop = loop;
    start(std::move(desc), false);
}

void Workspace::poll(Duration patience) {
    try {
        if (std::optional<LoadedState> loaded = loader_.take(patience)) {
            for (const std::string& complaint : loaded->complaints) {
                messages.say(complaint, true);
            }
            pending_ ? take(std::move(*loaded)) : take_resumed(std::move(*loaded));
        }
    } catch (const Interrupted&) {
        pending_.reset(); // The loop ends by itself.
    } catch (const std::exception& error) {
        if (std::exchange(pending_, {}) && !is_open()) {
            throw;
        }
        messages.say(error.what(), true);
        if (!is_open()) {
            if (request_.resumed.empty()) {
                messages.attempt([&] { set_state_file_aside(request_.state_file, "could not be opened"); });
            }
            start_first();
        }
    }
    if (store_at_ && clock_.now() >= *store_at_) {
        // Storing a long past takes long enough to show as a hitch.
        store(playback().is_paused() ? frames_stored : 0);
    }
}

void Workspace::take(LoadedState loaded) {
    const Pending pending = std::exchange(pending_, {}).value();
    Session made = loaded.state.playbacks.at(0).session();
    made.arrangement = pending.wanted.arrangement;
    for (std::size_t side = 0; side < made.sides().size(); ++side) {
        const Settings& wanted = pending.wanted.sides[side].run.settings;
        Settings settings = made.sides()[side].run().settings();
        for (const Setting* row : wanted.differences(pending.started.sides[side].run.settings)) {
            settings.set_words(*row, wanted.words(*row));
        }
        made.apply(side, settings, Journal::Looks::at_all_times);
    }
    const bool paused = pending.wanted.paused.value_or(is_open() && playback().is_paused());
    WindowState next = is_open() ? state_
                                 : WindowState{{{Session({{made.sides().front().journal}}), paused}},
                                               request_.lecture,
                                               request_.presenter == true,
                                               request_.presents_in_window};
    // It takes the place of its own kind, and of what lies over that.
    const auto level_of = [](const Session& each) {
        return each.is_comparison() ? each.arrangement.is_trial ? 2 : 1 : 0;
    };
    std::erase_if(next.playbacks, [&](const Playback& each) { return level_of(each.session()) >= level_of(made); });
    next.playbacks.emplace_back(std::move(made), paused).loop(pending.wanted.loop);
    if (!is_open() && request_.csv != nullptr) {
        request_.csv->add_row(next.playbacks.front().session().edited().run());
    }
    pending.is_step ? commit(std::move(next)) : put(std::move(next));

    if (const std::vector<std::string> notes = session().edited().run().notes();
        notes != std::exchange(notes_said_, notes) && !session().arrangement.shows_page) {
        for (const std::string& note : notes) {
            messages.say(note);
        }
    }
}

void Workspace::take_resumed(LoadedState loaded) {
    loaded.state.presenting = request_.presenter.value_or(loaded.state.presenting);
    put(std::move(loaded.state));
    // What merely suited the last screen gives way to what suits this one.
    Settings suited = settings();
    auto chosen = chosen_;
    for (const auto& [name, text] : suiting(monitor(), scene())) {
        if (std::ranges::count(loaded.unchosen, name) == 0) {
            chosen.emplace(&scene(), name);
        } else if (!session().is_comparison() && !session().is_replaying() && !playback().looped()) {
            // Behind the latest frame, a new cap would cut off the rest of the timeline.
            suited.assign({{name, text}});
        }
    }
    change(suited);
    history_ = {};
    chosen_ = chosen;
    if (request_.csv != nullptr) {
        request_.csv->add_row(single_run());
    }
}

void Workspace::begin_step() {
    if (!pending_ || !pending_->is_step) {
        history_.begin_step();
    }
}

void Workspace::undo() {
    poll(1s);
    // What is still loading is the last thing that was done, and may not have changed anything yet.
    const bool only_cancels = pending_ && pending_->is_step && !history_.is_in_step();
    cancel();
    if (std::optional<WindowState> before = only_cancels ? std::nullopt : history_.undo(state_)) {
        put(std::move(*before));
    }
}

void Workspace::redo() {
    poll(1s);
    if (std::optional<WindowState> after = pending_ ? std::nullopt : history_.redo(state_)) {
        put(std::move(*after));
    }
}

void Workspace::step(Duration length) {
    const auto latest = [&] { return state_.playbacks.front().session().edited().journal.latest(); };
    const std::int64_t before = latest();
    try {
        playback().step(length);
    } catch (const Error& error) {
        messages.say(error.what(), true);
        playback().set_paused(true);
        return;
    }
    if (request_.csv != nullptr && latest() > before) {
        request_.csv->add_row(single_run());
    }
    if (pending_ || playback().looped()) {
        return;
    }
    const Duration loop = playback().options().loop;
    if (loop > 0ns && session().time() >= loop && !request_.finish.time && !request_.finish.frames) {
        start(restarted(), false);
    } else if (!session().planned_length()) {
        messages.say("The log has ended; R plays it again");
    }
}

bool Workspace::has_finished() const {
    if (!is_open() || session().is_comparison()) {
        return false;
    }
    Finish finish = request_.finish;
    if (finish.time && !single_run().is_repeatable()) {
        // A real frame that was aimed at the very end starts a moment after it.
        *finish.time += 1ms;
    }
    return single_run().has_reached(finish);
}

void Workspace::stay_open() {
    request_.finish = {};
    if (is_open()) {
        playback().set_paused(true);
    }
}

std::string Workspace::stored_form(const WindowState& state, std::int64_t most_frames) const {
    // What merely suits this screen must not be taken to the next one.
    const Run& run = state.playbacks.back().session().edited().run();
    std::vector<std::string> unchosen;
    for (const auto& [name, text] : suiting(monitor(), run.scene())) {
        if (run.settings().matches({{name, text}}) && !chosen_.contains({&run.scene(), name})) {
            unchosen.push_back(name);
        }
    }
    return print_window_state(state, unchosen, most_frames);
}

void Workspace::store(std::int64_t most_frames) {
    store_at_.reset();
    if (is_open() && !request_.state_file.empty()) {
        messages.attempt([&] {
            with_context("Your work cannot be kept for the next start",
                         [&] { write_state_file(request_.state_file, stored_form(state_, most_frames), notebook); });
        });
    }
}

} // namespace framelab
