#include "window/live_run.hpp"

#include "scenes/recipe.hpp"

#include <memory>
#include <optional>
#include <utility>

namespace framelab {

LiveRun::~LiveRun() {
    if (progress_) {
        progress_->cancel();
    }
}

void LiveRun::open(const Scene& scene, const Settings& settings, Start start) {
    scene_ = &scene;
    settings_ = settings;
    queued_ = std::move(start);
    if (worker_.valid()) {
        progress_->cancel();
    } else {
        launch();
    }
}

void LiveRun::launch() {
    progress_ = std::make_unique<Progress>();
    worker_ = std::async(std::launch::async,
                         [scene = scene_, settings = settings(), start = std::exchange(queued_, {}).value(),
                          loader = Loader{*store_, *progress_}] {
                             auto run = std::make_unique<Run>(*scene, settings, loader);
                             if (start.state.empty()) {
                                 run->advance(start.advance, loader.progress);
                             } else {
                                 restore_state(*run, start.state);
                             }
                             return run;
                         });
    // Most runs are ready at once, and should not flash a progress bar.
    worker_.wait_for(20ms);
}

void LiveRun::edit(const Settings& settings) {
    if (settings.effect_since(this->settings()) >= Effect::restart) {
        open(*scene_, settings, {});
        return;
    }
    if (run_ && !worker_.valid()) {
        run_->apply(settings);
    }
    settings_ = settings;
}

bool LiveRun::poll() {
    if (!worker_.valid() || worker_.wait_for(0s) != std::future_status::ready) {
        return false;
    }
    if (queued_) {
        launch();
        return poll();
    }
    try {
        std::unique_ptr<Run> made = worker_.get();
        made->apply(settings());
        run_ = std::move(made);
    } catch (...) {
        if (run_) {
            scene_ = &run_->scene();
            settings_ = run_->settings();
        }
        throw;
    }
    return true;
}

void LiveRun::wait() {
    while (worker_.valid()) {
        worker_.wait();
        poll();
    }
}

std::optional<Progress::Stage> LiveRun::loading() const {
    return worker_.valid() ? std::optional(progress_->stage()) : std::nullopt;
}

} // namespace framelab
