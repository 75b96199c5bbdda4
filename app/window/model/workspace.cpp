#include "window/model/workspace.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace framelab {
namespace {

/// Most runs are ready within this, and should not flash a progress bar.
constexpr Duration quick_opening = 20ms;
constexpr Duration storing_delay = 250ms;

bool follows_window(const Setting& row) {
    return row.follows_window;
}

/// A scene whose default cap is not 60 has a reason for it.
Assignments suiting(const Monitor& monitor, const Scene& scene) {
    Assignments all{{"vsync", monitor.sync == Monitor::Sync::swap ? "on" : "off"}};
    if (scene.defaults().matches({{"fps", "60"}})) {
        all.emplace_back("fps", print_number(monitor.smooth_cap().value));
    }
    return all;
}

bool have_same_scenes(const Opening& a, const Opening& b) {
    return a.sides.size() == b.sides.size() && a.edited().scene == b.edited().scene;
}

} // namespace

bool has_usual_cap(const Settings& settings) {
    return settings.matches({{"fps", "60"}}) && !settings.as<Machine>().is_on();
}

Workspace::Workspace(Clock& clock, WindowRequest request)
    : messages(clock), lecture(request.lecture), presenting(request.presenter), clock_(clock),
      request_(std::move(request)) {
    StoredWindow stored;
    if (!request_.state_file.empty()) {
        messages.attempt([&] { stored = read_state_file(request_.state_file); });
    }
    notebook = std::move(stored.notebook);
    if (request_.resumes || request_.shows_typed_code) {
        notebook.show_all_typed();
    }
    if (!request_.complaint.empty()) {
        messages.say(request_.complaint, true);
    }
    request_.resumes = request_.resumes && stored.last_run;
    Opening first =
        request_.resumes ? Opening::of(*stored.last_run->scene, stored.last_run->settings) : request_.opening;
    suit_screen(first, stored.unchosen);
    first.may_lose_files = first.may_lose_files || request_.resumes;
    start(std::move(first), false);
    poll(); // So that it loads while the rest of the window is made.
}

void Workspace::suit_screen(Opening& first, const std::set<std::string>& stored_unchosen) {
    for (Opening::Side& side : first.sides) {
        Settings& settings = side.run.settings;
        const bool names_cap = request_.names_cap || !has_usual_cap(settings);
        for (const auto& [name, text] : suiting(monitor(), *side.run.scene)) {
            const bool is_named = name == "fps" ? names_cap : request_.names_vsync;
            if (request_.resumes ? stored_unchosen.contains(name) : !is_named) {
                settings.assign({{name, text}});
            } else {
                chosen_.emplace(side.run.scene, name);
            }
        }
    }
}

Opening Workspace::wanted() const {
    return opener_.pending() ? *opener_.pending() : Opening::of(session());
}

const Scene& Workspace::scene() const {
    return opener_.pending() ? *opener_.pending()->edited().scene : session().edited().run().scene();
}

const Settings& Workspace::settings() const {
    return opener_.pending() ? opener_.pending()->edited().settings : session().edited().run().settings();
}

const Arrangement& Workspace::arrangement() const {
    return opener_.pending() ? opener_.pending()->arrangement : session().arrangement;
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
    const Opening before = wanted();
    Opening after = before;
    after.edit(settings);
    if (after.needs_new_runs(before)) {
        open(from_the_start(std::move(after)));
    } else if (opener_.pending()) {
        opener_.pending() = std::move(after);
    } else {
        History::Step back = way_back(playback(), after);
        apply_live(after);
        history().record(std::move(back));
    }
}

Opening Workspace::from_the_start(Opening opening) const {
    for (Opening::Side& side : opening.sides) {
        side.run.state.clear();
    }
    opening.start = {.frames = 0};
    opening.keeps_size = opening.may_lose_files = false;
    opening.loop.reset();
    if (opening.is_comparison() && compared_) {
        // Paused, both sides come back to the same moment, so that a change can be seen.
        opening.start = {.time = playback().is_paused() ? session().time() : 0ns, .at_end_of_log = true};
        for (const auto [at, length] : opener_.pending() ? std::vector<Episode>() : session().hitches()) {
            for (Opening::Side& side : opening.sides) {
                Settings& settings = side.run.settings;
                settings.append(settings[&FrameOptions::hitches],
                                fmt::format("{}:{}", in_seconds(at), in_milliseconds(length)));
            }
        }
    }
    return opening;
}

void Workspace::apply_live(const Opening& opening) {
    // Only while a run plays on is a look around part of what happens in it.
    const bool is_live = !playback().is_paused() && !playback().looped() && !compared_;
    playback().change([&](Session& session) {
        for (std::size_t side = 0; side < opening.sides.size(); ++side) {
            session.apply(side, opening.sides[side].run.settings,
                          is_live ? Journal::Looks::from_now_on : Journal::Looks::at_all_times);
        }
    });
    store_at_ = store_at_.value_or(clock_.now() + storing_delay);
}

void Workspace::open(Opening opening) {
    start(std::move(opening), true);
    poll(quick_opening);
}

void Workspace::start(Opening opening, bool is_edit) {
    for (auto& [run, picture] : opening.sides) {
        // Stored state may be read in another folder.
        if (const std::string file = run.scene->code ? run.settings.text(run.scene->code->file) : ""; !file.empty()) {
            run.settings.assign({{run.scene->code->file, std::filesystem::absolute(file).string()}});
        }
    }
    opening_is_an_edit_ = is_edit || (opener_.pending() && opening_is_an_edit_);
    opener_.start(std::move(opening));
    store_at_ = store_at_.value_or(clock_.now() + storing_delay);
}

void Workspace::run_again(Duration time, std::optional<TimeRange> loop) {
    Opening opening = from_the_start(wanted());
    opening.start = {.time = time, .at_end_of_log = opening.is_comparison()};
    opening.paused = time > 0ns ? std::optional(false) : opening.paused;
    opening.loop = loop;
    start(std::move(opening), false);
    poll(quick_opening);
}

void Workspace::poll(Duration patience) {
    try {
        if (auto ready = opener_.take(patience)) {
            commit(ready->first, std::move(ready->second));
        }
    } catch (const Interrupted&) {
        // The loop ends by itself.
    } catch (const std::exception& error) {
        if (!is_open() && !std::exchange(request_.resumes, false)) {
            throw;
        }
        messages.say(error.what(), true);
        if (!is_open()) {
            start(request_.opening, false);
        }
    }
    if (store_at_ && clock_.now() >= *store_at_) {
        store();
    }
}

void Workspace::commit(const Opening& opening, Opened opened) {
    Playback made(std::move(opened.session), opening.paused.value_or(is_open() && playback().is_paused()));
    made.loop(opening.loop);
    std::optional<Playback>& place = opening.is_comparison() ? compared_ : single_;
    History& steps = opening.is_comparison() ? compared_history_ : single_history_;
    if (!place) {
        steps = {};
    } else if (opening_is_an_edit_) {
        steps.record(way_back(*place, Opening::of(made.session())));
    }
    if (!is_open()) {
        single_.emplace(Session({{made.session().sides().front().journal}}), made.is_paused());
        if (request_.csv != nullptr) {
            request_.csv->add_row(single_run());
        }
    }
    left_.insert_or_assign(&single_run().scene(), single_run().settings());
    place = std::move(made);
    if (!opening.is_comparison()) {
        compared_.reset();
        notebook.note_shown(single_run().scene(), single_run().settings());
    }
    store_at_ = store_at_.value_or(clock_.now() + storing_delay);

    for (const std::string& complaint : opened.complaints) {
        messages.say(complaint, true);
    }
    if (const std::vector<std::string> notes = session().edited().run().notes();
        notes != std::exchange(notes_said_, notes) && !opening.arrangement.shows_diagnosis) {
        for (const std::string& note : notes) {
            messages.say(note);
        }
    }
}

void Workspace::close_compare() {
    Settings own = single_run().settings();
    own.take_from(settings(), follows_window);
    opener_.cancel();
    compared_.reset();
    apply_live(Opening::of(single_run().scene(), own));
}

void Workspace::arrange(const Arrangement& arrangement) {
    playback().change([&](Session& session) { session.arrangement = arrangement; });
    if (std::optional<Opening>& pending = opener_.pending(); pending && pending->is_comparison()) {
        pending->arrangement = arrangement;
    }
}

void Workspace::hitch_now() {
    if (session().is_replaying()) {
        const Opening same = Opening::of(session());
        history().record({same, same, playback()});
    }
    playback().change([](Session& session) { session.hitch_now(); });
    if (playback().is_paused()) {
        messages.say("The next frame will be a long one. Press . to step to it");
    }
}

History::Step Workspace::way_back(const Playback& now, const Opening& opening) {
    History::Step back{opening, Opening::of(now.session())};
    const bool cuts_future = opening.needs_new_runs(back.to) ||
                             opening.edited().settings.effect_since(back.to.edited().settings) >= Effect::motion;
    if (cuts_future && now.session().is_replaying()) {
        back.whole = now;
    }
    return back;
}

void Workspace::begin_step() {
    single_history_.begin_step();
    compared_history_.begin_step();
}

void Workspace::travel(History::Direction direction) {
    poll(1s);
    if (opener_.pending()) {
        opener_.cancel(); // What is still loading is the last thing that was done.
        return;
    }
    const History::Step* step = history().next(direction);
    if (step == nullptr) {
        return;
    }
    // Scrubbing changes the settings too, so only those that the step changed are put back.
    const Opening now = Opening::of(session());
    Opening target = have_same_scenes(step->to, now) && have_same_scenes(step->from, now) ? now : step->to;
    if (have_same_scenes(step->to, step->from)) {
        target.take_changes(step->from, step->to);
    }
    const std::optional<std::size_t> stop = step->to.arrangement.stop;
    History::Step back = way_back(playback(), target);
    if (step->whole) {
        back.whole = std::exchange(playback(), *step->whole);
        notebook.note_shown(single_run().scene(), single_run().settings());
    } else if (target.needs_new_runs(now)) {
        target = from_the_start(std::move(target));
        target.may_lose_files = true;
        opening_is_an_edit_ = false;
        commit(target, opener_.open_now(target));
    } else {
        apply_live(target);
    }
    playback().change([&](Session& session) { session.arrangement.stop = stop; });
    if (lecture && stop && *stop < lecture->content.stops.size()) {
        lecture->place = *stop;
    }
    history().take(direction, std::move(back));
}

void Workspace::step(Duration length) {
    if (session().arrangement.shows_diagnosis) {
        playback().change([](Session& session) { session.arrangement.shows_diagnosis = false; });
    }
    const std::int64_t latest = single_.value().session().edited().journal.latest();
    try {
        playback().step(length);
    } catch (const Error& error) {
        messages.say(error.what(), true);
        playback().set_paused(true);
        return;
    }
    if (request_.csv != nullptr && single_->session().edited().journal.latest() > latest) {
        request_.csv->add_row(single_run());
    }
    if (opener_.pending() || playback().looped()) {
        return;
    }
    const Duration loop = playback().options().loop;
    if (loop > 0ns && session().time() >= loop && !request_.finish.time && !request_.finish.frames) {
        run_again();
    } else if (!session().planned_length()) {
        messages.say("The log has ended; R plays it again");
    }
}

bool Workspace::has_finished() const {
    if (!is_open() || compared_) {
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

void Workspace::store() {
    store_at_.reset();
    if (!is_open() || request_.state_file.empty()) {
        return;
    }
    messages.attempt([&] {
        SavedRun last{&single_run().scene(), settings_of(single_run().scene())};
        last.settings.take_from(settings(), follows_window);
        last.settings.reset(last.settings[&PictureOptions::size]);
        last.settings.reset(last.settings[&PictureOptions::density]);
        for (const std::string& file : last.settings.files()) {
            last.settings.rename_file(file, std::filesystem::absolute(file).string());
        }
        // What merely suits this screen must not be taken to the next one.
        std::set<std::string> unchosen;
        for (const auto& [name, text] : suiting(monitor(), *last.scene)) {
            if (last.settings.matches({{name, text}}) && !chosen_.contains({last.scene, name})) {
                unchosen.insert(name);
            }
        }
        about("Your work cannot be kept for the next start",
              [&] { write_state_file(request_.state_file, last, unchosen, notebook); });
    });
}

} // namespace framelab
