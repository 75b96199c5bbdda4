#include "engine/core/text.hpp"
#include "engine/desktop/offscreen.hpp"
#include "engine/platform/console.hpp"
#include "modules/code/commands/commands.hpp"
#include "modules/code/script/explanation.hpp"
#include "modules/code/ships/scene.hpp"
#include "modules/code/ships/verdict_view.hpp"

#include <nlohmann/json.hpp>

namespace framelab::code {
namespace {

struct CheckOptions {
    std::vector<Hertz> rates;
};

std::string faults_summary(const Verdict& verdict) {
    constexpr std::size_t most_explained = 5;
    std::string text;
    std::string last_reason;
    std::size_t count = 0;
    for (const Verdict::Variable* variable : verdict.worst_first()) {
        if (variable->independent()) {
            break;
        }
        if (++count > most_explained) {

            continue;
        }
        const auto [symptom, reason, cure, lesson] = explain(verdict, *variable);
        if (!cure.empty() && std::exchange(last_reason, reason) == reason) {
            text += fmt::format("\n{}\n  The fault is of the same kind.\n", symptom);
            continue;
        }
        text += fmt::format("\n{}\n  {}\n", symptom, reason.empty() ? "The runs do not show why." : reason);
        text += cure.empty() ? "" : fmt::format("      {}\n", cure);
        text += lesson.empty() ? "" : fmt::format("  To see it: framelab show ships --lesson {}\n", lesson);
        if (const Samples& run = variable->runs[0];
            variable->fault == Fault::per_frame && !run.empty() &&
            run.back().value - run.front().value == static_cast<double>(run.size() - 1) &&
            variable->type == ValueType::number) {
            text += fmt::format("  If it is meant to count frames, add --ignore {}.\n",
                                command_for_shell({variable->name}));
        }
    }
    text += count <= most_explained ? ""
                                    : fmt::format("\nThere are {} more, which --json lists.\n", count - most_explained);
    const std::vector<std::string> ways = ways_to_accept(verdict);
    return text + (ways.empty() ? "" : '\n' + join(ways, "\n") + '\n');
}

std::string final_values(const Verdict& verdict) {
    constexpr std::size_t most_listed = 20;
    std::vector<const Verdict::Variable*> listed = verdict.worst_first();
    listed.resize(std::min(listed.size(), most_listed));
    std::string text = fmt::format("\n{:20} {:>11}", "final values", "spread %");
    for (const Schedule::Plan& run : verdict.runs) {
        text += fmt::format(" {:>10}", name_of(run));
    }
    for (const Verdict::Variable* variable : listed) {
        text += fmt::format("\n{:20} {:>11}", variable->name,
                            variable->is_bookkeeping ? "bookkeeping"
                                                     : fmt::format("{:.3g}", std::round(variable->spread * 100) / 100));
        for (const Samples& run : variable->runs) {
            const Json last = run.empty() ? Json() : verdict.value_of(*variable, run.back().value);
            text += last.is_number() ? fmt::format(" {:10.5g}", std::round(run.back().value * 1e6) / 1e6 + 0.0)
                                     : fmt::format(" {:>10}", last.is_null() ? "-" : to_text(last));
        }
        text += variable->means.empty() ? "" : "  random, so judged over many seeds";
    }
    return text + (verdict.variables.size() > most_listed
                       ? fmt::format("\nand {} more\n", verdict.variables.size() - most_listed)
                       : "\n");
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
    const Verdict verdict = check_code(code, plans_of(call.settings, options.rates, {store, progress}),
                                       call.settings.as<CheckRules>(), progress);
    progress.erase_line();
    if (!verdict.obstacle.empty()) {
        fail("{}: {}", code.name, verdict.obstacle);
    }
    if (const std::shared_ptr<const Trace> trace = load_trace(call.settings, {store, progress})) {
        print_notes(trace->notes(false));
    }
    if (chart) {
        Offscreen offscreen;
        save_png(draw_check_chart(offscreen.renderer, call.settings.as<PictureOptions>().size, code.name, verdict),
                 *chart);
    }
    call.print(verdict.json(), headline_of(verdict) + '\n' + faults_summary(verdict) + final_values(verdict));
    return verdict.independent() ? Exit::success : Exit::bound_missed;
}

} // namespace

Command check_command(const Catalog& catalog) {
    const Settings ships = catalog.scene("ships").defaults();
    Table settings{ships[&ships::Options::lanes],
                   {.name = "time",
                    .field = &CheckRules::time,
                    .initial = "2",
                    .min = 0.01,
                    .max = max_check_seconds,
                    .unit = "s",
                    .help = "How long each run lasts"},
                   {.name = "tolerance",
                    .field = &CheckRules::tolerance,
                    .initial = "1",
                    .max = 1e6,
                    .unit = "%",
                    .help = "The largest spread that counts as independent"},
                   {.name = "ignore",
                    .field = &CheckRules::ignored,
                    .kind = Kind::list,
                    .max = 100,
                    .parts = {{.name = "NAME", .kind = Kind::text}},
                    .help = "Leaves out a variable, such as a frame counter, or a table with all that it holds"}};
    settings[0].name = "rates";
    settings[0].field = &CheckOptions::rates;
    settings[0].initial = "10,20,30,60,144,240";
    settings[0].max = 32;
    settings[0].help = "The frame rates to try";
    for (const char* name : {"hitch", "hitch-every", "hitch-length", "jitter", "seed", "trace", "process", "column",
                             "unit", "range", "size"}) {
        if (!ships.has(name)) {
            continue; // Only a module adds those of a trace.
        }
        settings.push_back(ships.row(name));
        settings.back().common = false;
        settings.back().help =
            settings.back().name == "trace" ? "Adds a run on the frames of a game's log" : settings.back().help;
    }
    return {.usage = {.name = "check",
                      .operands = "FILE.lua",
                      .fewest_operands = 1,
                      .most_operands = 1,
                      .summary = "Says whether Lua code depends on the frame rate. Exits with 1 when it does, and with "
                                 "2 when it cannot tell.",
                      .flags = {{.name = "output", .value = "CHART.png", .help = "Charts each variable at each rate"}}},
            .settings = settings,
            .run = run_check};
}

} // namespace framelab::code
