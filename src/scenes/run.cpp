#include "scenes/run.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "scenes/stored_state.hpp"

namespace framelab {
namespace {

/// With no cap, frames are planned so short that they are always due.
constexpr Hertz uncapped{100'000};

Trace load_trace(const Settings& settings, Progress& progress) {
    const FrameLog log = read_frame_log(settings.text("trace"), settings.text("process"), progress);
    Trace trace{.lengths = {}, .statistics = statistics_of(log), .programs = {}, .notes = log.notes};
    for (const LoggedFrame& frame : log.frames) {
        trace.lengths.push_back(frame.length);
    }
    for (const FrameLog::Program& program : log.programs) {
        trace.programs.push_back(program.name);
    }
    return trace;
}

} // namespace

Run::Run(const Scene& scene, Settings settings, const Loader& loader) : scene_(&scene), settings_(std::move(settings)) {
    if (const std::string& path = settings_.text("trace"); !path.empty()) {
        const std::string key = fmt::format("trace {} {}", settings_.text("process"), AssetStore::key_of(path));
        trace_ = loader.store.get<Trace>(key, [&] { return load_trace(settings_, loader.progress); });
    }
    replan();
    simulation_ = scene.simulate(settings_, loader);
    simulation_->configure(settings_);
    for (const std::string& file : settings_.files()) {
        // A pipe has been read, and has nothing left to hash.
        hashes_[file] = loader.store.get<std::string>("hash " + AssetStore::key_of(file), [&] {
            return about(file, [&] { return std::filesystem::is_regular_file(file) ? hash_of_file(file) : ""; });
        });
    }
}

std::vector<std::string> Run::notes() const {
    std::vector<std::string> all = simulation_->notes();
    if (trace_) {
        all.insert(all.end(), trace_->notes.begin(), trace_->notes.end());
    }
    return all;
}

Json Run::report() const {
    Json report{{"scene", scene_->name}, {"frames", frame_.index}, {"time", in_seconds(frame_.time)}};
    report.update(simulation_->readings());
    return report;
}

void Run::apply(const Settings& settings) {
    simulation_->configure(settings);
    settings_ = settings;
    replan();
}

void Run::replan() {
    const std::optional<double> fps = settings_.number_if_any("fps");
    schedule_.replan({.rate = fps ? Hertz{*fps} : uncapped,
                      .hitches = episodes_of(settings_, "hitch"),
                      .regular_hitch = {from_seconds(settings_.number("hitch-every")),
                                        from_milliseconds(settings_.number("hitch-length"))},
                      .jitter = from_milliseconds(settings_.number("jitter")),
                      .seed = static_cast<std::uint64_t>(settings_.number("seed")),
                      .log = {trace_, trace_ ? &trace_->lengths : nullptr}});
}

void Run::hitch_now() {
    schedule_.hitch_now(from_milliseconds(settings_.number("hitch-length")));
}

void Run::step(std::optional<Duration> measured) {
    const Duration planned = schedule_.advance(frame_);
    const Duration delta = std::max(measured.value_or(planned), 1ns);
    frame_ = {frame_.index + 1, frame_.time + delta, delta};
    simulation_->step(frame_);
}

bool Run::has_reached(const Finish& finish) const {
    return (finish.frames && frame_.index >= *finish.frames) || (finish.at_end_of_log && schedule_.ends_at(frame_)) ||
           (finish.time && frame_.time + planned_length() > *finish.time);
}

void Run::advance(const Finish& finish, Progress& progress, const std::function<void()>& after_each_step) {
    while (!has_reached(finish)) {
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
}

Json Run::state() const {
    return {{"frame", frame_.index},
            {"time_ns", frame_.time},
            {"delta_ns", frame_.delta},
            {"simulation", simulation_->state()}};
}

void Run::restore(const Json& state) {
    const Frame frame{stored_count(state.at("frame")), state.at("time_ns").get<Duration>(),
                      state.at("delta_ns").get<Duration>()};
    if (frame.index < 0 || frame.delta < 0ns || frame.time < frame.delta) {
        fail("its frame and its time do not fit together");
    }
    simulation_->restore(state.at("simulation"), frame);
    frame_ = frame;
}

Finish stated_finish(const Settings& settings) {
    Finish finish;
    if (const std::optional<double> frames = settings.number_if_any("frames")) {
        finish.frames = static_cast<std::int64_t>(*frames);
    } else if (const std::optional<double> seconds = settings.number_if_any("time")) {
        finish.time = from_seconds(*seconds);
    }
    return finish;
}

void check_jitter(const Settings& settings) {
    if (const double fps = settings.number("fps");
        settings.text("trace").empty() && settings.number("jitter") * fps >= 1000) {
        fail("--jitter {}: must be less than one period, which is {:.4g} ms at {} fps", settings.text("jitter"),
             1000 / fps, settings.text("fps"));
    }
}

Finish offscreen_finish(const Settings& settings) {
    const std::optional<double> fps = settings.number_if_any("fps");
    const bool logged = !settings.text("trace").empty();
    if (!fps && !logged) {
        fail("--fps 0: only the window can run without a cap; give 1 to 1000");
    }
    check_jitter(settings);
    Finish finish = stated_finish(settings);
    if (!finish.frames && !finish.time) {
        finish = logged ? Finish{.at_end_of_log = true} : Finish{.time = 2s};
    }
    if (logged && !finish.frames) {
        finish.frames = limits::max_frames;
    }
    return finish;
}

std::vector<Episode> episodes_of(const Settings& settings, std::string_view name) {
    std::vector<Episode> episodes;
    for (const Value& item : settings.items(name)) {
        episodes.push_back({from_seconds(item.items[0].number), from_milliseconds(item.items[1].number)});
    }
    return episodes;
}

} // namespace framelab
