#include "window/model/session_loader.hpp"

#include "engine/platform/parallel.hpp"

namespace framelab {

void SessionLoader::start(Job job) {
    if (std::exchange(is_running_, false)) {
        progress_->cancel();
    }
    waiting_ = std::move(job);
}

std::optional<Progress::Stage> SessionLoader::progress() const {
    return is_running_ ? std::optional(progress_->stage()) : waiting_ ? std::optional(Progress::Stage{}) : std::nullopt;
}

std::optional<LoadedState> SessionLoader::take(Duration patience) {
    const auto is_idle = [&] { return !worker_.valid() || worker_.wait_for(patience) != std::future_status::timeout; };
    if (waiting_ && is_idle()) {
        worker_ = {};
        progress_ = std::make_unique<Progress>();
        worker_ = start_task([job = std::exchange(waiting_, nullptr), loader = Loader{store_, *progress_, true}] {
            return job(loader);
        });
        is_running_ = true;
    }
    if (!is_running_ || !is_idle()) {
        return std::nullopt;
    }
    is_running_ = false;
    return worker_.get();
}

} // namespace framelab
