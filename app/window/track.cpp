#include "window/track.hpp"

#include "platform/parallel.hpp"

namespace framelab {
namespace {

/// Of a run that starts further on, this much of the way there can be scrubbed.
constexpr Duration lead_in = 30s;
constexpr std::int64_t lead_in_frames = 2000;

Journal start_journal(Run run, const Track::Start& start, Progress& progress) {
    if (!start.state.empty()) {
        restore_state(run, start.state);
        return Journal(std::move(run));
    }
    Finish earlier = start.advance;
    earlier.time = earlier.time ? std::optional(*earlier.time - lead_in) : std::nullopt;
    earlier.frames = earlier.frames ? std::optional(*earlier.frames - lead_in_frames) : std::nullopt;
    run.advance(earlier, progress);
    Journal journal(std::move(run));
    while (!journal.run().has_reached(start.advance)) {
        journal.step();
    }
    return journal;
}

} // namespace

Track::Start Track::Start::of(const SavedRun& saved) {
    return saved.state.empty() ? Start{.advance = offscreen_finish(saved.settings)} : Start{.state = saved.state};
}

Track::Track(const Track& other) : store_(other.store_), journal_(other.journal_) {}

Track::~Track() {
    if (progress_) {
        progress_->cancel();
    }
}

void Track::open(const Scene& scene, const Settings& settings, Start start) {
    wanted_ = Wanted{&scene, settings};
    code_error_.reset();
    queued_ = std::move(start);
    if (worker_.valid()) {
        progress_->cancel();
    } else {
        launch();
    }
}

void Track::launch() {
    progress_ = std::make_unique<Progress>();
    worker_ = start_task([wanted = wanted_.value(), start = std::exchange(queued_, {}).value(),
                          loader = Loader{*store_, *progress_, true}] {
        return start_journal(Run(*wanted.scene, wanted.settings, loader), start, loader.progress);
    });
    // Most runs are ready at once, and should not flash a progress bar.
    worker_.wait_for(20ms);
}

void Track::edit(const Settings& settings) {
    if (settings.effect_since(this->settings()) >= Effect::restart) {
        open(scene(), settings, {});
    } else if (wanted_) {
        wanted_->settings = settings;
    } else {
        journal().apply(settings);
    }
}

void Track::type(const Settings& settings) {
    std::optional<CodeError> shown = code_error_;
    open(scene(), settings, {});
    wanted_.value().is_typed = true;
    code_error_ = std::move(shown);
}

bool Track::poll() {
    if (!worker_.valid() || !is_ready(worker_)) {
        return false;
    }
    if (queued_) {
        launch();
        return poll();
    }
    const Wanted wanted = std::exchange(wanted_, {}).value();
    try {
        Journal made = worker_.get();
        made.apply(wanted.settings);
        journal_ = std::move(made);
        code_error_.reset();
    } catch (const CodeError& error) {
        if (!wanted.is_typed) {
            throw;
        }
        code_error_ = error;
    }
    return true;
}

void Track::wait() {
    while (worker_.valid()) {
        worker_.wait();
        poll();
    }
}

std::optional<Progress::Stage> Track::loading() const {
    return worker_.valid() ? std::optional(progress_->stage()) : std::nullopt;
}

} // namespace framelab
