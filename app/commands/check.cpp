#include "core/limits.hpp"
#include "offscreen.hpp"
#include "scenes/ships/scene.hpp"
#include "scenes/ships/verdict_view.hpp"
#include "script/explanation.hpp"

#include <nlohmann/json.hpp>

namespace framelab {
namespace {

struct CheckOptions {
    Duration time{};
    std::vector<Hertz> rates;
    double tolerance = 1;
};

std::string verdict_summary(const Verdict& verdict) {
    std::string text = headline_of(verdict) + "\n";
    for (const Verdict::Variable& variable : verdict.variables) {
        if (!variable.independent) {
            const auto [symptom, kind] = explain(verdict, variable);
            text += fmt::format("\n{}\n{}", symptom, kind.empty() ? "" : "  " + kind + "\n");
        }
    }
    text += fmt::format("\n{:20} {:>10}", "final values", "spread %");
    for (const Schedule::Plan& run : verdict.runs) {
        text += fmt::format(" {:>10}", name_of(run));
    }
    for (const Verdict::Variable& variable : verdict.variables) {
        text += fmt::format("\n{:20} {:10.3g}", variable.name, std::round(variable.spread * 100) / 100);
        for (const Samples& run : variable.runs) {
            text += run.empty() ? fmt::format(" {:>10}", "-")
                                : fmt::format(" {:10.5g}", std::round(run.back().value * 1e6) / 1e6 + 0.0);
        }
    }
    return text + (verdict.independent()
                       ? "\n"
                       : "\n\nA helper such as a fixed timestep's accumulator differs by design: make it `local`.\n"
                         "To open a lesson: framelab show ships --lesson NAME\n");
}

Image draw_check_chart(Renderer& renderer, Size size, const std::string& name, const Verdict& verdict) {
    const gl::Target target(size, gl::Format::rgba8);
    target.clear(palette::backdrop.srgba());
    Canvas canvas(renderer, target, Canvas::overlay_scale(size));
    const Box bounds = canvas.bounds();
    canvas.text({16, 12}, name + ": " + headline_of(verdict), {.max_width = bounds.width - 32});
    ships::draw_verdict(canvas, {12, 36, bounds.width - 24, bounds.height - 48}, verdict);
    canvas.flush();
    return read_picture(target);
}

Exit run_check(const Call& call) {
    std::optional<OutputFile> chart;
    if (call.arguments.has("output")) {
        chart.emplace(call.output("output", {".png"}));
    }
    const auto options = call.settings.as<CheckOptions>();
    const Code code = read_code(call.arguments.operands[0]);
    AssetStore store;
    Progress progress(Progress::Shown::on_terminal);
    const Verdict verdict = check_code(code, plans_of(call.settings, options.rates, {store, progress}), options.time,
                                       options.tolerance, progress);
    progress.erase_line();
    if (const std::shared_ptr<const LogTimeline> trace = load_trace(call.settings, {store, progress})) {
        print_notes(trace->log.notes);
    }
    if (chart) {
        Offscreen offscreen;
        save_png(draw_check_chart(offscreen.renderer, call.settings.as<PictureOptions>().size, code.name, verdict),
                 *chart);
    }
    call.print(verdict.json(), verdict_summary(verdict));
    return verdict.independent() ? Exit::success : Exit::bound_missed;
}

} // namespace

Command check_command() {
    const Settings ships = ships::describe().defaults();
    Table settings{ships[&ships::Options::lanes],
                   {.name = "time",
                    .field = &CheckOptions::time,
                    .initial = "2",
                    .min = 0.01,
                    .max = limits::max_check_seconds,
                    .unit = "s",
                    .help = "How long each run lasts"},
                   {.name = "tolerance",
                    .field = &CheckOptions::tolerance,
                    .initial = "1",
                    .max = 1e6,
                    .unit = "%",
                    .help = "The largest spread that counts as independent"}};
    settings[0].name = "rates";
    settings[0].field = &CheckOptions::rates;
    settings[0].initial = "10,20,30,60,144,240";
    settings[0].max = 32;
    settings[0].help = "The frame rates to try";
    for (const char* name : {"hitch", "hitch-every", "hitch-length", "jitter", "seed", "trace", "process", "column",
                             "unit", "range", "size"}) {
        settings.push_back(ships.row(name));
        settings.back().common = false;
        settings.back().help =
            settings.back().name == "trace" ? "Adds a run on the frames of a game's log" : settings.back().help;
    }
    return {.usage = {.name = "check",
                      .operands = "FILE.lua",
                      .fewest_operands = 1,
                      .most_operands = 1,
                      .summary = "Says whether Lua code depends on the frame rate. Exits with 1 when it does.",
                      .flags = {{.name = "output", .value = "CHART.png", .help = "Charts each variable at each rate"}}},
            .settings = settings,
            .run = run_check};
}

} // namespace framelab
