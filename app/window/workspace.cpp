#include "window/workspace.hpp"

namespace framelab {

Workspace::Workspace(Host& host, Renderer& renderer, WindowRequest request)
    : host_(&host), renderer_(&renderer), request_(std::move(request)), messages_(host.clock()),
      gallery_(request_.shots_folder), solo_(Track(store_), renderer) {
    if (request_.remembered.size() == 1) {
        solo_.restore(request_.remembered[0]);
        paused_ = true;
    } else {
        solo_.track().open(*request_.scene, request_.settings, {request_.moment.value_or(Finish{.frames = 0})});
        paused_ = request_.moment.has_value();
    }
    if (!request_.complaint.empty()) {
        messages_.say(request_.complaint, true);
    }
}

void Workspace::finish_opening() {
    is_open_ = true;
    if (request_.remembered.size() == 2) {
        restore(request_.remembered);
    }
    if (request_.beside) {
        comparison_ = make_comparison();
        comparison_->open(*request_.scene, request_.settings, *request_.beside);
        comparison_->wait();
    }
    for (std::size_t side = 0; side < request_.pictures.size(); ++side) {
        compare_file(side, request_.pictures[side]);
    }
    if (request_.csv != nullptr) {
        request_.csv->add_row(solo_.run());
    }
}

const Track& Workspace::track() {
    const Track* edited = player().edited();
    return edited != nullptr ? *edited : solo_.track();
}

std::optional<Progress::Stage> Workspace::loading() {
    const std::optional<Progress::Stage> stage = player().loading();
    return stage || !filming_ ? stage : filming_->progress();
}

Duration Workspace::latest_time() {
    Duration latest{};
    for (const Journal* journal : player().journals()) {
        latest = std::max(latest, journal->entry(journal->latest()).time);
    }
    return latest;
}

void Workspace::poll() {
    bool loaded = false;
    if (is_open_) {
        messages_.attempt([&] { load_saved_files(); });
        messages_.attempt([&] { loaded = player().poll(); });
    } else if (loaded = solo_.poll(); loaded) {
        finish_opening();
    }
    if (loaded) {
        disturb();
        if (const std::vector<std::string> notes = track().run().notes(); notes != std::exchange(notes_said_, notes)) {
            for (const std::string& note : notes) {
                messages_.say(note);
            }
        }
    }
    if (host_->is_hidden() != std::exchange(hidden_, host_->is_hidden())) {
        disturb();
    }
    messages_.attempt([&] {
        if (std::unique_ptr<Filming> filming = std::move(filming_); filming && filming->poll()) {
            messages_.say("Saved " + filming->path().string());
        } else {
            filming_ = std::move(filming);
        }
    });
}

bool Workspace::has_finished() {
    if (closed_ || !is_open_ || comparison_) {
        return closed_;
    }
    Finish finish = request_.finish;
    if (const Run& run = solo_.run(); finish.time && !run.is_repeatable()) {
        // A real frame that was aimed at the very end starts a moment after it.
        *finish.time += 1ms;
    }
    return solo_.run().has_reached(finish);
}

void Workspace::stay_open() {
    request_.finish = {};
    closed_ = false;
    paused_ = true;
    disturb();
}

std::optional<Duration> Workspace::planned_length() {
    if (!is_open_ || paused_ || hidden_ || has_finished()) {
        return std::nullopt;
    }
    const std::optional<Duration> length = player().planned_length();
    return length || !looped_ ? length : 1ms;
}

Pacer::Options Workspace::pacing() {
    Pacer::Options options = player().pacing();
    // A recording takes turns with the frames, and would otherwise show in their lengths.
    options.exact = options.exact || looped_ || (filming_ && options.cap > 0);
    return options;
}

void Workspace::step(Duration length) {
    stale_ = true;
    if (looped_ && (player().time() >= looped_->to || !player().planned_length())) {
        player().seek(looped_->from);
        return;
    }
    const std::int64_t latest = solo_.track().journal().latest();
    try {
        player().step(length);
    } catch (const Error& error) {
        messages_.say(error.what(), true);
        paused_ = true;
        return;
    }
    if (solo_.track().journal().latest() > latest && request_.csv != nullptr) {
        request_.csv->add_row(solo_.run());
    }
    if (player().loading() || looped_) {
        return;
    }
    if (const Duration loop = play_options().loop;
        loop > 0ns && player().time() >= loop && !request_.finish.time && !request_.finish.frames) {
        run_again();
    } else if (!player().planned_length()) {
        messages_.say("The log has ended; R plays it again");
    }
}

bool Workspace::needs_paint(Size area) {
    return is_open_ && (stale_ || area != area_ || (player().is_preview() && !planned_length()));
}

void Workspace::paint(Size area) {
    area_ = area;
    stale_ = false;
    messages_.attempt([&] { player().paint(area, {.live = true, .moving = !paused_}); });
}

void Workspace::edit(const Settings& settings) {
    if (settings.effect_since(track().settings()) >= Effect::restart) {
        looped_.reset();
    }
    player().edit(settings, paused_);
    stale_ = true;
}

void Workspace::type_code(const std::string& setting, const std::string& text) {
    Settings settings = track().settings();
    settings.set(settings.row(setting), text);
    looped_.reset();
    solo_.track().type(settings);
}

void Workspace::handle(const Input& input) {
    player().handle(input);
    stale_ = stale_ || (input.type != Input::Type::hover && input.type != Input::Type::leave) ||
             (!comparison_ && player().view().follows_pointer());
}

Settings Workspace::with_windows_own(Settings settings) {
    const Settings& present = track().settings();
    for (const Setting& row : settings.table()) {
        if (row.follows_window && present.has(row.name)) {
            settings.set_words(row, present.words(row));
        }
    }
    return settings;
}

void Workspace::open(const Scene& scene, const Settings& settings) {
    const Settings given = with_windows_own(settings);
    left_.insert_or_assign(&solo_.run().scene(), solo_.run().settings());
    comparison_.reset();
    looped_.reset();
    solo_.track().open(scene, given, {});
    paused_ = false;
    disturb();
}

void Workspace::choose_scene(const Scene& scene) {
    Settings settings = scene.defaults();
    settings.assign(scene.demonstration);
    if (&scene == &solo_.run().scene()) {
        settings = solo_.run().settings();
    } else if (const auto found = left_.find(&scene); found != left_.end()) {
        settings = found->second;
    }
    end_at(settings, std::nullopt);
    open(scene, settings);
}

void Workspace::choose_preset(const Preset* preset) {
    const Scene& scene = track().scene();
    Settings settings = scene.defaults();
    if (preset == nullptr) {
        settings.assign(scene.demonstration);
    } else {
        for (const Setting& row : settings.table()) {
            if (row.outlasts_presets) {
                settings.set_words(row, track().settings().words(row));
            }
        }
        settings.assign(preset->settings);
    }
    if (comparison_) {
        edit(with_windows_own(settings));
    } else {
        open(scene, settings);
    }
}

void Workspace::walk_tour(int stops) {
    const Tour::Stop& stop = tour_.go(track().scene(), track().settings(), stops);
    Settings settings = stop.scene->defaults();
    settings.assign(stop.preset.settings);
    open(*stop.scene, settings);
}

void Workspace::reset_view() {
    if (comparison_) {
        change_panes([](CompareView& panes) { panes.reset_view(); });
        return;
    }
    Settings settings = track().settings();
    for (const Setting& row : settings.table()) {
        if (row.place == Place::camera) {
            settings.reset(row);
        }
    }
    edit(settings);
}

void Workspace::toggle_pause() {
    paused_ = !paused_;
    if (paused_ && comparison_) {
        comparison_->step_to_shared_frame();
    }
    // Only slow motion stops between two frames.
    if (paused_ && play_options().playback == 1 && !player().journals().empty()) {
        player().seek(player().time());
    }
    disturb();
}

void Workspace::step_forward() {
    player().step_frame();
    paused_ = stale_ = true;
}

void Workspace::step_back() {
    player().seek(player().time() - 1ns);
    paused_ = stale_ = true;
}

void Workspace::seek(Duration time) {
    if (play_options().playback < 1) {
        player().seek_exactly(time);
    } else {
        player().seek(time);
    }
    paused_ = stale_ = true;
}

void Workspace::run_again(Duration time) {
    looped_.reset();
    player().run_again(std::max(time, 0ns));
    paused_ = paused_ && time <= 0ns;
}

void Workspace::loop(std::optional<TimeRange> range) {
    looped_ = range;
    if (range) {
        player().seek(range->from);
        paused_ = false;
    }
    disturb();
}

} // namespace framelab
