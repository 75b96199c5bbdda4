#include "run/run.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "run/stored_state.hpp"
#include "timing/screen_figures.hpp"

namespace framelab {
namespace {

/// With no cap, frames are planned so short that they are always due.
constexpr Hertz uncapped{100'000};

void check_machine(const Settings& settings) {
    const auto machine = settings.as<Machine>();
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
    trace_ = load_trace(*settings_, loader);
    replan();
    simulation_ = Cloned(scene.simulate(*settings_, loader));
    simulation_->configure(*settings_);
    set_up_screen();
    for (const std::string& file : settings_->files()) {
        hashes_[file] = about(file, [&] { return loader.store.hash_of(file); });
    }
}

std::vector<std::string> Run::notes() const {
    std::vector<std::string> all = simulation_->notes();
    if (trace_) {
        all.insert(all.end(), trace_->log.notes.begin(), trace_->log.notes.end());
    }
    if (trace_ && screen_ && !(trace_->log.has_cpu && trace_->log.has_gpu)) {
        all.emplace_back("the log has no CPU and GPU busy times, so each frame's time is taken as the GPU's work");
    }
    return all;
}

Json Run::readings() const {
    Json json = simulation_->readings();
    if (screen_) {
        const ScreenFigures seen = ScreenFigures::recent(screen_->pipeline(), frame_.time);
        json["display"] = {{"fps", seen.fps().value},
                           {"latency_ms", seen.latency() ? Json(in_milliseconds(*seen.latency())) : Json()},
                           {"animation_error_ms", in_milliseconds(seen.animation_error())},
                           {"never_shown", seen.never_shown()},
                           {"tears", seen.tears().value}};
    }
    return json;
}

Run Run::as_at(std::int64_t frame) const {
    Run past = *this;
    SimulatedDisplay::Snapshot snapshot = screen_.value().at(frame);
    past.frame_ = snapshot.frame;
    past.simulation_ = std::move(snapshot.simulation);
    past.since_frame_ = now() - past.frame_.time;
    return past;
}

Json Run::report() const {
    Json report{{"scene", scene_->name}, {"frames", frame_.index}, {"time", in_seconds(frame_.time)}};
    report.update(readings());
    return report;
}

std::optional<Hertz> Run::rate_short_of_cap() const {
    constexpr double tolerance = 1.05;
    return recent_delta_ > scaled(recent_plan_, tolerance) ? std::optional(Hertz{1 / in_seconds(recent_delta_)})
                                                           : std::nullopt;
}

void Run::apply(const Settings& settings) {
    check_machine(settings);
    simulation_->configure(settings);
    settings_ = std::make_shared<const Settings>(settings);
    if (const std::optional<Hertz> cap = std::exchange(options_, settings.as<FrameOptions>()).cap;
        cap != options_.cap) {
        // A lower cap is likely to be reached, and a higher one is not until frames show it.
        recent_plan_ = options_.cap.value_or(uncapped).period();
        recent_delta_ = std::max(recent_delta_, recent_plan_);
    }
    replan();
    set_up_screen();
    wait_until(now());
}

void Run::set_up_screen() {
    const auto machine = settings_->as<Machine>();
    if (!machine.is_on()) {
        screen_.reset();
    } else if (screen_ && screen_->pipeline().machine() == machine) {
        screen_->configure(*settings_, options_.cap, *simulation_, frame_);
    } else {
        screen_.emplace(Pipeline(machine, options_.cap, frame_.index, frame_.time, take_work()), *simulation_, frame_);
        recent_delta_ = recent_plan_ = {};
    }
}

Work Run::take_work() {
    Work work =
        trace_ ? work_of(trace_->log, trace_->log.frames[static_cast<std::size_t>(frame_.index) % trace_->steps.size()])
               : Work{options_.cpu, options_.gpu};
    work.cpu += schedule_.take_added_work(frame_);
    return work;
}

void Run::wait_until(Duration time) {
    since_frame_ = screen_ ? std::clamp(time - frame_.time, 0ns, planned_length() - 1ns) : 0ns;
}

void Run::replan() {
    schedule_.replan(plan_of(options_, options_.cap.value_or(uncapped), trace_));
}

void Run::hitch_now() {
    schedule_.hitch_now(options_.hitch_length);
}

void Run::step(std::optional<Duration> measured) {
    if (screen_) {
        frame_ = {frame_.index + 1, frame_.time + planned_length(), planned_length()};
        since_frame_ = {};
        simulation_->step(frame_);
        screen_->enter(take_work(), *simulation_, frame_);
        return;
    }
    const Duration planned = schedule_.advance(frame_);
    const Duration delta = std::max(measured.value_or(planned), 1ns);
    const int memory = frame_.index == 0 || delta == planned ? 1 : 8;
    recent_delta_ += (delta - recent_delta_) / memory;
    recent_plan_ += (planned - recent_plan_) / memory;
    frame_ = {frame_.index + 1, frame_.time + delta, delta};
    simulation_->step(frame_);
}

bool Run::has_reached(const Finish& finish) const {
    return (finish.frames && frame_.index >= *finish.frames) || (finish.at_end_of_log && schedule_.ends_at(frame_)) ||
           (finish.time && frame_.time + planned_length() > *finish.time);
}

void Run::advance(const Finish& finish, Progress& progress, const std::function<void()>& after_each_step) {
    if (trace_ && !screen_ && !finish.frames && finish.time &&
        in_seconds(*finish.time) * trace_->statistics.mean.value > limits::max_frames) {
        refuse_more_frames();
    }
    while (!has_reached(finish)) {
        if (frame_.index >= limits::max_frames) {
            refuse_more_frames();
        }
        if (in_seconds(frame_.time) > limits::max_run_seconds) {
            fail("--frames: by frame {} the run has lasted ten years, which is the limit", with_commas(frame_.index));
        }
        step();
        if (after_each_step) {
            after_each_step();
        }
        if (frame_.index % 4096 == 0) {
            progress.report("Running", finish.frames
                                           ? static_cast<double>(frame_.index) / static_cast<double>(*finish.frames)
                                           : in_seconds(frame_.time) / in_seconds(finish.time.value_or(24h)));
        }
    }
    if (finish.time) {
        wait_until(*finish.time);
    }
}

Json Run::state() const {
    Json json{{"frame", frame_.index},
              {"time_ns", frame_.time},
              {"delta_ns", frame_.delta},
              {"recent_ns", {recent_delta_, recent_plan_}},
              {"simulation", simulation_->state()}};
    if (screen_) {
        json["screen"] = screen_->state();
        json["since_frame_ns"] = since_frame_;
    }
    return json;
}

void Run::restore(const Json& state) {
    const Frame frame{stored_count(state.at("frame")), state.at("time_ns").get<Duration>(),
                      state.at("delta_ns").get<Duration>()};
    if (frame.index < 0 || frame.delta < 0ns || frame.time < frame.delta) {
        fail("its frame and its time do not fit together");
    }
    simulation_->restore(state.at("simulation"), frame);
    frame_ = frame;
    if (screen_) {
        screen_->restore(state.at("screen"), frame);
        wait_until(frame.time + state.at("since_frame_ns").get<Duration>());
    }
    if (state.contains("recent_ns")) {
        recent_delta_ = std::max(state["recent_ns"].at(0).get<Duration>(), 0ns);
        recent_plan_ = std::max(state["recent_ns"].at(1).get<Duration>(), 0ns);
    }
}

std::shared_ptr<const LogTimeline> load_trace(const Settings& settings, const Loader& loader) {
    const std::string file = settings.as<FrameOptions>().trace;
    if (file.empty()) {
        return nullptr;
    }
    const auto choice = settings.as<LogChoice>();
    const std::string key = fmt::format("trace {}\n{}\n{}\n{}\n{}", choice.process, choice.column,
                                        fmt::underlying(choice.unit), choice.range, AssetStore::key_of(file));
    return loader.store.get<LogTimeline>(key, [&] {
        return LogTimeline({read_frame_log(file, choice, loader.progress), std::nullopt});
    });
}

Schedule::Plan plan_of(const FrameOptions& options, Hertz rate, const std::shared_ptr<const LogTimeline>& trace) {
    return {.rate = rate,
            .hitches = options.hitches,
            .regular_hitch = {options.hitch_every, options.hitch_length},
            .jitter = options.jitter,
            .seed = options.seed,
            .log = {trace, trace ? &trace->steps : nullptr}};
}

std::vector<Schedule::Plan> plans_of(const Settings& settings, const std::vector<Hertz>& rates, const Loader& loader) {
    const auto options = settings.as<FrameOptions>();
    std::vector<Schedule::Plan> plans(rates.size());
    std::transform(rates.begin(), rates.end(), plans.begin(), [&](Hertz rate) { return plan_of(options, rate); });
    if (const std::shared_ptr<const LogTimeline> trace = load_trace(settings, loader)) {
        plans.push_back(plan_of(options, trace->statistics.mean, trace));
    }
    return plans;
}

Finish stated_finish(const Settings& settings) {
    const auto options = settings.as<FrameOptions>();
    return options.frames ? Finish{.frames = options.frames} : Finish{.time = options.time};
}

void check_jitter(const Settings& settings) {
    if (const auto options = settings.as<FrameOptions>(); options.trace.empty() && !settings.as<Machine>().is_on() &&
                                                          options.cap &&
                                                          in_seconds(options.jitter) * options.cap->value >= 1) {
        fail("--jitter {}: must be less than one period, which is {:.4g} ms at {} fps", in_milliseconds(options.jitter),
             1000 / options.cap->value, options.cap->value);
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
        finish = logged ? Finish{.at_end_of_log = true} : Finish{.time = 2s};
    }

    return finish;
}

} // namespace framelab
