#include "window/model/opener.hpp"

#include "platform/parallel.hpp"

namespace framelab {

void Opener::start(Opening opening) {
    cancel();
    pending_ = std::move(opening);
}

void Opener::cancel() {
    if (std::exchange(launched_, {})) {
        progress_->cancel();
    }
    pending_.reset();
}

std::optional<Progress::Stage> Opener::progress() const {
    return launched_ ? std::optional(progress_->stage()) : pending_ ? std::optional(Progress::Stage{}) : std::nullopt;
}

void Opener::launch() {
    worker_ = {};
    launched_ = pending_;
    progress_ = std::make_unique<Progress>();
    worker_ = start_task([opening = pending_.value(), loader = Loader{store_, *progress_, true}] {
        return open_session(opening, loader);
    });
}

std::optional<std::pair<Opening, Opened>> Opener::take(Duration patience) {
    const auto is_idle = [&] { return !worker_.valid() || worker_.wait_for(patience) != std::future_status::timeout; };
    if (pending_ && !launched_ && is_idle()) {
        launch();
    }
    if (!launched_ || !is_idle()) {
        return std::nullopt;
    }
    const Opening launched = std::exchange(launched_, {}).value();
    Opening opening = std::exchange(pending_, {}).value();
    Opened opened = worker_.get();
    Opening edited = Opening::of(opened.session);
    edited.take_changes(launched, opening);
    for (std::size_t side = 0; side < edited.sides.size(); ++side) {
        opened.session.apply(side, edited.sides[side].run.settings, Journal::Looks::at_all_times);
    }
    opened.session.arrangement = opening.arrangement;
    return std::pair(std::move(opening), std::move(opened));
}

Opened Opener::open_now(const Opening& opening) {
    Progress unshown;
    return open_session(opening, {store_, unshown, true});
}

} // namespace framelab
