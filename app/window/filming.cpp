#include "window/filming.hpp"

#include "engine/image/clip.hpp"
#include "engine/platform/parallel.hpp"

namespace framelab {

Filming::Filming(const Playback& playback, Stage& stage, Path path)
    : playback_(playback), stage_(stage.renderer()), area_(stage.area()), path_(std::move(path)) {
    stage_.density = stage.density;
    const TimeRange range = playback.looped().value();
    const Hertz rate = clip_rate(clip_format_of(path_), {60});
    const Hertz in_the_run{rate.value / playback.options().playback};
    const std::int64_t pictures = in_the_run.count_by(range.to - range.from) + 1;
    check_clip_length(pictures);
    const auto play = [=, this](std::int64_t stride, const std::function<void(const Image&)>& sink) {
        for (std::int64_t picture = 0; picture < pictures; picture += stride) {
            progress_.report("Recording " + path_.filename().string(),
                             stride > 1 ? 0 : static_cast<double>(picture) / static_cast<double>(pictures));
            sink(ask_for(range.from + in_the_run.time_of(picture)));
        }
    };
    worker_ = start_task([this, clip = Clip{draw(range.from).size, rate, pictures, play}] { write_clip(clip, path_); });
}

Filming::~Filming() {
    {
        const std::lock_guard lock(mutex_);
        abandoned_ = true;
    }
    answered_.notify_all();
}

Image Filming::draw(Duration time) {
    playback_.seek_exactly(time);
    if (const Duration shown = playback_.session().time(); !last_ || last_->first != shown) {
        stage_.paint(playback_, area_, {.moving = true});
        last_.emplace(shown, read_picture(*stage_.picture()));
    }
    return last_->second;
}

Image Filming::ask_for(Duration time) {
    std::unique_lock lock(mutex_);
    asked_ = time;
    answered_.wait(lock, [&] { return answer_ || abandoned_; });
    if (abandoned_) {
        throw Interrupted();
    }
    return std::exchange(answer_, {}).value();
}

bool Filming::poll() {
    if (is_ready(worker_)) {
        worker_.get();
        return true;
    }
    const std::lock_guard lock(mutex_);
    if (const std::optional<Duration> time = std::exchange(asked_, {})) {
        answer_ = draw(*time);
        answered_.notify_all();
    }
    return false;
}

} // namespace framelab
