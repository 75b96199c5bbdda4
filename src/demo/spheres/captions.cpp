#include "demo/spheres/captions.hpp"

#include "demo/spheres/simulation.hpp"
#include "engine/core/text.hpp"

#include <fmt/format.h>

namespace framelab::spheres {
namespace {

/// How long after its own time a frame is seen: a simulated screen's lag, or a log's animation error.
double seconds_late(const Run& run) {
    if (!run.plays_trace()) {
        return in_seconds(run.lag().value_or(0ns));
    }
    const Trace& trace = *run.trace();
    return -trace.error_of(trace.frame_at(run.frame().time % trace.length())) / 1s;
}

/// For a sphere that the simulation has in the right place.
std::string timeliness(const Run& run) {
    if (const std::optional<Duration> lag = run.lag()) {
        return fmt::format("seen {:.0f} ms late", in_milliseconds(*lag));
    }
    if (run.plays_trace()) {
        const Duration time = run.frame().time % run.trace()->length();
        if (const Trace::Milliseconds worst = run.trace()->largest_error(time - 1s, time + 1ns); worst >= 1ms) {
            return fmt::format("seen up to {:.0f} ms off", worst.count());
        }
    }
    return "on time";
}

/// "Ahead" and "behind" are said only within a lap, where they are what the eye sees.
std::string standing_of(const Run& run, const Sphere& sphere) {
    const auto& spheres = simulation_of<Spheres>(run);
    const Sphere due = on_time_when_seen(run);
    const double lead = sphere.since_line_up() - due.since_line_up();
    const double gap = sphere.x - due.x;
    if (std::abs(spheres.lead_of(sphere)) < 0.5 && std::abs(lead - gap) < 0.5) {
        return timeliness(run);
    }
    // Just across the start line, the eye still sees the lead.
    const double seen = std::abs(lead) < lap_length / 4 ? lead : gap;
    if (const std::int64_t laps = std::llround((lead - seen) / lap_length); laps != 0) {
        return fmt::format("lap {}, should be {}", due.laps + 1 + laps, due.laps + 1);
    }
    return counted(std::llround(std::abs(seen)), "unit") + (seen > 0 ? " ahead" : " behind");
}

/// The lines of engine/timing/step_policies.hpp that blue runs, as a game would write them.
std::vector<CodeLine> code_of_blue(const Run& run, const std::string& step) {
    const auto& spheres = simulation_of<Spheres>(run);
    const StepOptions& options = spheres.policy();
    const Stepper<Body> frame = spheres.loop() != nullptr ? *spheres.loop() : Stepper<Body>();
    const double dt = in_milliseconds(frame.dt);
    const double delta = in_milliseconds(run.frame().delta);
    const std::string clamped = fmt::format("min(dt, {:g})", in_seconds(options.max_delta));
    const std::string adjusted = fmt::format("{:.1f} ms, from {:.1f}", dt, delta);
    const std::string move =
        fmt::format("x += {:g} * {}", spheres.intended_speed(), options.has_ticks() ? "tick" : "dt");
    const Hertz expected = spheres.focus().options.expected_rate;

    std::vector<CodeLine> lines;
    switch (options.policy) {
    case Policy::delta:
        lines = {{move, fmt::format("dt = {:.1f} ms", dt)},
                 {fmt::format("x += {} * DELTA_SCALE", step),
                  fmt::format("the same: dt / {:.3g} ms = {:.2f}", 1000 / expected.value, dt * expected.value / 1000)}};
        if (spheres.blue().arc.is_shown(run.frame().time)) {
            lines.back() = {fmt::format("v -= {:g} * dt;  y += v * dt", gravity), "in a jump"};
        }
        break;
    case Policy::clamped:
        lines = {{"dt = " + clamped, adjusted}, {move}};
        break;
    case Policy::smoothed:
        lines = {{"dt = mean(last 8)", adjusted}, {move}};
        break;
    case Policy::snapped:
        lines = {{fmt::format("dt = round(dt * {0:g}) / {0:g}", options.refresh.value), adjusted}, {move}};
        break;
    case Policy::fixed:
    case Policy::interpolated:
    case Policy::extrapolated:
        lines = {{"acc += " + clamped,
                  dt < delta ? fmt::format("{:.0f} of {:.0f} ms", dt, delta) : fmt::format("+{:.1f} ms", dt)},
                 {"while (acc >= tick)", fmt::format("{} of {:.4g} ms", counted(frame.ticks_in_frame, "tick"),
                                                     1000 / options.tick_rate.value)},
                 {fmt::format("      prev = x;  {};  acc -= tick", move)},
                 {fmt::format("draw({} + (x - prev) * alpha)", options.policy == Policy::interpolated ? "prev" : "x"),
                  fmt::format("alpha = acc / tick = {:.2f}", frame.loop.alpha(options.tick_rate))}};
        lines.back() = options.policy == Policy::fixed ? CodeLine{"draw(x)"} : lines.back();
        break;
    }
    for (CodeLine& line : lines) {
        line.note = spheres.loop() != nullptr ? line.note : "";
    }
    return lines;
}

/// What matters most in a run that has been set up to show something about blue's loop, if it has.
std::optional<Reading> reading_of_loop(const Run& run) {
    const auto& spheres = simulation_of<Spheres>(run);
    const Stepper<Body>* loop = spheres.policy().has_ticks() ? spheres.loop() : nullptr;
    if (loop != nullptr && spheres.work()) {
        return Reading{counted(loop->ticks_in_frame, "tick"),
                       fmt::format("in this frame, which take {:.0f} ms", in_milliseconds(*spheres.work()))};
    }
    if (loop != nullptr && run.settings().as<InputOptions>().lasts == PressLasts::frame) {
        return Reading{fmt::format("{} of {} lost", spheres.presses().lost, spheres.presses().seen),
                       "presses that no tick saw"};
    }
    if (spheres.presses().seen > 0 && spheres.policy().policy == Policy::extrapolated) {
        const double height = spheres.blue().height;
        return Reading{fmt::format("height {:.0f}", height), "at which blue is drawn; the ground is 0",
                       height < 0 ? palette::notice : palette::correct};
    }
    if (spheres.blue().latest_apex > 0) {
        return Reading{fmt::format("apex {:.4g}", spheres.blue().latest_apex),
                       fmt::format("of blue's last jump; the exact one is {:g}", exact_apex), palette::correct};
    }
    if (loop != nullptr) {
        return Reading{fmt::format("blue +{:.0f}", spheres.blue().last_step),
                       fmt::format("units in this frame, which ran {}", counted(loop->ticks_in_frame, "tick")),
                       palette::correct};
    }
    return std::nullopt;
}

} // namespace

std::array<Caption, 2> captions_of(const Run& run, bool averaged) {
    const Settings& settings = run.settings();
    const auto& spheres = simulation_of<Spheres>(run);
    const auto speed_of = [&](const Sphere& sphere) {
        return fmt::format("{:.0f} units/s", averaged ? sphere.recent_speed : spheres.speed_of(sphere));
    };
    const std::string& step = settings.text(settings[&Options::speed]);
    const auto policy = static_cast<std::size_t>(settings.as<StepOptions>().policy);
    const double expected_fps = spheres.focus().options.expected_rate.value;
    return {{{.name = "fixed step per frame",
              .speed = speed_of(spheres.red()),
              .code = {{"x += " + step},
                       {"", fmt::format("the same step in every frame, which is right at {:.4g} fps", expected_fps)}},
              .standing = standing_of(run, spheres.red())},
             {.name = settings[&StepOptions::policy].choice_labels[policy],
              .speed = speed_of(spheres.blue()),
              .code = code_of_blue(run, step),
              .standing = standing_of(run, spheres.blue())}}};
}

Reading reading_of(const Run& run, bool averaged) {
    const auto& spheres = simulation_of<Spheres>(run);
    const auto options = run.settings().as<Options>();
    if (options.builds_light) {
        const std::array<Reading, 3> terms{{{"ambient", "light from all around"},
                                            {"+ diffuse", "by the cosine of the light's angle"},
                                            {"+ specular", "where its reflection meets the eye"}}};
        return terms.at(light_terms(run) - 1);
    }
    if (options.method == Method::lens && spheres.focus().options.enabled) {
        return {fmt::format("focus {:.2f}", spheres.focus().lens().focus), "0 is near, and 1 is far"};
    }
    if (const std::optional<Duration> lag = run.lag()) {
        return {fmt::format("lag {:.0f} ms", in_milliseconds(*lag)), "from input to the screen"};
    }
    if (const std::optional<Reading> of_loop = reading_of_loop(run)) {
        return *of_loop;
    }
    const std::optional<Hertz> cap = run.options().cap;
    // At the rate that the step was tuned for, the speeds agree, and what tells is the ground that red has lost.
    if (cap && cap->value == spheres.focus().options.expected_rate.value) {
        const double lead = spheres.lead_of(spheres.red());
        return {std::abs(lead) < 0.5 ? "red on time"
                                     : fmt::format("red {:.0f} {}", std::abs(lead), lead < 0 ? "behind" : "ahead"),
                "in units, against an exact clock", palette::naive};
    }
    const auto speed_of = [&](const Sphere& sphere) {
        return averaged ? sphere.recent_speed : spheres.speed_of(sphere);
    };
    return {fmt::format("red {:.0f}, blue {:.0f}", speed_of(spheres.red()), speed_of(spheres.blue())),
            "units a second"};
}

std::string steps_of_frame(const Run& run) {
    const auto rounded = [](double number) { return std::round(number * 10) / 10; };
    return fmt::format("{:g} ms: red +{:g}, blue +{:g}", rounded(in_milliseconds(run.frame().delta)),
                       rounded(simulation_of<Spheres>(run).red().last_step),
                       rounded(simulation_of<Spheres>(run).blue().last_step));
}

int light_terms(const Run& run) {
    return run.settings().as<Options>().builds_light ? 1 + static_cast<int>(run.frame().time / 3s % 3) : 3;
}

Sphere on_time_when_seen(const Run& run) {
    Sphere due = simulation_of<Spheres>(run).exact();
    due.move(seconds_late(run) * simulation_of<Spheres>(run).intended_speed(), Wrap::carry);
    return due;
}

} // namespace framelab::spheres
