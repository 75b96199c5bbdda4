#include "engine/run/run.hpp"

#include "engine/core/error.hpp"
#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"
#include "engine/run/archive.hpp"

namespace framelab {
namespace {

void check_machine(const Settings& settings) {
    const auto machine = settings.as<PresentConfig>();
    const auto options = settings.as<FrameOptions>();
    if (machine.is_on() && options.cpu + options.gpu == 0ns && !options.cap && options.trace.empty()) {
        fail("--cpu 0 --gpu 0: with no work and no cap, frames would take no time; give some work, or --fps");
    }
    if (machine.present == PresentMode::vrr && machine.vrr_min.value > machine.refresh.value) {
        fail("--vrr-min {}: is above --refresh {}, the screen's highest rate", machine.vrr_min.value,
             machine.refresh.value);
    }
}

[[noreturn]] void refuse_more_frames() {
    fail("--time: the run would need more than the limit of {} frames to get there", with_commas(limits::max_frames));
}

} // namespace

Run::Run(const Scene& scene, Settings settings, const Loader& loader)
    : scene_(&scene), settings_(std::make_shared<const Settings>(std::move(settings))),
      options_(settings_->as<FrameOptions>()) {
    check_machine(*settings_);
    const std::shared_ptr<const Trace> trace = load_trace(*settings_, loader);
    present_.simulation = Cloned(scene.simulate(*settings_, loader));
    if (const Assignments corrections = simulation().corrections(); !corrections.empty()) {
        Settings corrected = *settings_;
        corrected.assign(corrections);
        settings_ = std::make_shared<const Settings>(std::move(corrected));
    }
    present_.simulation->configure(*settings_);
    source_ = make_frame_source(*settings_, trace, present_);
    for (const std::string& file : settings_->files()) {
        hashes_[file] = with_context(file, [&] { return loader.store.hash_of(file); });
    }
}

std::vector<std::string> Run::notes() const {
    std::vector<std::string> all = simulation().notes();
    for (const std::string& note : source_->notes()) {
        all.push_back(note);
    }
    return all;
}

Json Run::readings() const {
    Json json = simulation().readings();
    source_->add_readings(json, frame());
    return json;
}

Run Run::as_at(std::int64_t frame) const {
    Run past = *this;
    past.present_ = source_->past(frame, present_);
    past.since_frame_ = now() - past.frame().time;
    return past;
}

std::optional<Duration> Run::lag() const {
    if (pipeline() == nullptr) {
        return std::nullopt;
    }
    const Passage& shown = (*pipeline())[std::min(frame().index, pipeline()->on_screen(now()))];
    return shown.shown <= now() ? std::optional(shown.shown - shown.start) : std::nullopt;
}

Json Run::report() const {
    Json report{{"scene", scene_->name}, {"frames", frame().index}, {"time", in_seconds(frame().time)}};
    report.update(readings());
    return report;
}

void Run::apply(const Settings& settings) {
    check_machine(settings);
    present_.simulation->configure(settings);
    is_repeatable_ = is_repeatable_ && settings.effect_since(*settings_) < Effect::motion;
    settings_ = std::make_shared<const Settings>(settings);
    options_ = settings.as<FrameOptions>();
    if (!source_->configure(settings, present_)) {
        source_ = make_frame_source(settings, source_->trace(), present_);
    }
    wait_until(now());
}

void Run::set_picture_size(Size size) {
    Settings resized = settings();
    resized.set(&PictureOptions::size, size);
    if (resized != settings()) {
        apply(resized);
    }
}

void Run::wait_until(Duration time) {
    since_frame_ = pipeline() != nullptr ? std::clamp(time - frame().time, 0ns, planned_length() - 1ns) : 0ns;
}

void Run::hitch_now() {
    source_->hitch_now(options_.hitch_length);
    is_repeatable_ = false;
}

void Run::step(std::optional<Duration> measured) {
    is_repeatable_ = is_repeatable_ && (!measured || pipeline() != nullptr || *measured == planned_length());
    since_frame_ = {};
    source_->step(present_, measured);
}

bool Run::has_reached(const Finish& finish) const {
    return (finish.frames && frame().index >= *finish.frames) ||
           (finish.at_end_of_trace && source_->trace_ends_at(frame())) ||
           (finish.time && frame().time + planned_length() > *finish.time);
}

void Run::advance(const Finish& finish, Progress& progress, const std::function<void()>& after_each_step) {
    if (plays_trace() && !finish.frames && finish.time &&
        in_seconds(*finish.time) * trace()->mean_rate().value > limits::max_frames) {
        refuse_more_frames();
    }
    while (!has_reached(finish)) {
        if (frame().index >= limits::max_frames) {
            refuse_more_frames();
        }
        if (in_seconds(frame().time) > limits::max_run_seconds) {
            fail("--frames: by frame {} the run has lasted ten years, which is the limit", with_commas(frame().index));
        }
        step();
        if (after_each_step) {
            after_each_step();
        }
        if (frame().index % 4096 == 0) {
            progress.report("Running", finish.frames
                                           ? static_cast<double>(frame().index) / static_cast<double>(*finish.frames)
                                           : in_seconds(frame().time) / in_seconds(finish.time.value_or(24h)));
        }
    }
    if (finish.time) {
        wait_until(*finish.time);
    }
}

Json Run::state() const {
    Json json;
    Run(*this).archive({json, Archive::Direction::write});
    return json;
}

void Run::restore(Json state) {
    archive({state, Archive::Direction::read});
    is_repeatable_ = false;
}

void Run::archive(const Archive& state) {
    Frame& frame = present_.frame;
    state["frame"].value(frame.index);
    state["time_ns"].value(frame.time);
    state["delta_ns"].value(frame.delta);
    if (frame.index < 0 || frame.delta < 0ns || frame.time < frame.delta) {
        fail("its frame and its time do not fit together");
    }
    present_.simulation->archive(state["simulation"], frame);
    source_->archive(state, frame);
    if (pipeline() != nullptr) {
        state["since_frame_ns"].value(since_frame_);
        wait_until(now());
    }
}

std::shared_ptr<const Trace> load_trace(const Settings& settings, const Loader& loader) {
    return settings.as<FrameOptions>().trace.empty() ? nullptr
                                                     : settings[&FrameOptions::trace].load_trace(settings, loader);
}

std::vector<Schedule::Plan> plans_of(const Settings& settings, const std::vector<Hertz>& rates, const Loader& loader) {
    const auto options = settings.as<FrameOptions>();
    std::vector<Schedule::Plan> plans(rates.size());
    std::transform(rates.begin(), rates.end(), plans.begin(), [&](Hertz rate) { return plan_of(options, rate); });
    if (const std::shared_ptr<const Trace> trace = load_trace(settings, loader)) {
        plans.push_back(plan_of(options, trace->mean_rate(), trace));
    }
    return plans;
}

Finish stated_finish(const Settings& settings) {
    const auto options = settings.as<FrameOptions>();
    return options.frames ? Finish{.frames = options.frames} : Finish{.time = options.time};
}

bool jitter_fits(const Settings& settings) {
    const auto options = settings.as<FrameOptions>();
    return !options.trace.empty() || settings.as<PresentConfig>().is_on() || !options.cap ||
           in_seconds(options.jitter) * options.cap->value < 1;
}

void check_jitter(const Settings& settings) {
    if (const auto options = settings.as<FrameOptions>(); !jitter_fits(settings)) {
        fail("--jitter {}: must be less than one period, which is {:.4g} ms at {} fps", in_milliseconds(options.jitter),
             1000 / options.cap.value().value, options.cap.value().value);
    }
}

Finish offscreen_finish(const Settings& settings) {
    const auto options = settings.as<FrameOptions>();
    const bool logged = !options.trace.empty();
    if (!has_frames_of_its_own(settings)) {
        fail("--fps 0: only the window, or a machine under --present, can run without a cap; give 1 to 1000");
    }
    check_jitter(settings);
    Finish finish = stated_finish(settings);
    if (!finish.frames && !finish.time) {
        finish = logged ? Finish{.at_end_of_trace = true} : Finish{.time = 2s};
    }

    return finish;
}

} // namespace framelab
