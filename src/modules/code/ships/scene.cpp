#include "modules/code/ships/scene.hpp"

#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"
#include "modules/code/ships/simulation.hpp"

namespace framelab::code::ships {
namespace {

/// A hint has to fit on the exercise's card.
Value parse_hint(const Setting& row, std::string_view text) {
    constexpr int most_characters = 200;
    if (columns_in(text) > most_characters) {
        fail("is over the limit of {} characters", most_characters);
    }
    return parse_by_kind(row, text);
}

void check_exercise(const Settings& settings) {
    Progress unshown;
    if (const std::string obstacle = obstacle_to_exercise(settings.as<Options>(), unshown); !obstacle.empty()) {
        fail("--exercise on: {}", obstacle);
    }
}

Table exercise_settings() {
    return {
        {.name = "exercise",
         .field = &Options::is_exercise,
         .label = "Exercise",
         .kind = Kind::toggle,
         .initial = "off",
         .effect = Effect::restart,
         .applies =
             [](const Settings& settings) {
                 const auto options = settings.as<Options>();
                 return lesson_of(options) != nullptr || !options.judged.empty();
             },
         .help = "Hides the cure and its results until the code is mended, and marks the lanes that are still wrong"},
        {.name = "show-cure",
         .field = &Options::shows_cure,
         .kind = Kind::toggle,
         .initial = "off",
         .effect = Effect::picture,
         .place = Place::nowhere,
         .help = "Shows the cure of an exercise that is not solved yet"},
        {.name = "judge",
         .field = &Options::judged,
         .kind = Kind::text,
         .effect = Effect::restart,
         .place = Place::nowhere,
         .help = "In an exercise of your own, the variable that must follow the solution's curve"},
        {.name = "tolerance",
         .field = &Options::tolerance,
         .initial = "1",
         .max = 99,
         .unit = "%",
         .effect = Effect::restart,
         .place = Place::nowhere,
         .help = "How far that variable may be from the curve, as a share of the curve's range"},
        {.name = "hint",
         .field = &Options::hints,
         .kind = Kind::list,
         .max = 8,
         .parts = {{.name = "TEXT", .label = "the hint", .kind = Kind::text, .parse = parse_hint}},
         .items_hold_commas = true,
         .effect = Effect::restart,
         .place = Place::nowhere,
         .help = "A hint that the student can ask for, in place of the lesson's own"},
        {.name = "show-hints",
         .field = &Options::hints_shown,
         .initial = "0",
         .max = 8,
         .effect = Effect::picture,
         .place = Place::nowhere,
         .whole = true,
         .help = "How many of an exercise's hints are shown"},
    };
}

Table code_settings() {
    const auto text = [](const char* name, std::string Options::*field, const char* help, const char* label = "",
                         const char* block = "") {
        return Setting{.name = name,
                       .field = field,
                       .label = label,
                       .kind = Kind::text,
                       .block_label = block,
                       .effect = Effect::restart,
                       .place = Place::nowhere,
                       .help = help};
    };
    Table table{
        {.name = "code",
         .field = &Options::code_file,
         .label = "Code file",
         .kind = Kind::path,
         .extensions = {".lua"},
         .effect = Effect::restart,
         .stored = false,
         .help = "Lua to run in place of the naive version"},
        text("code-text", &Options::code, "The same, as text", "Code", "starter"),
        {.name = "cure",
         .field = &Options::cure_file,
         .kind = Kind::path,
         .effect = Effect::restart,
         .place = Place::nowhere,
         .stored = false,
         .help = "Lua to run in place of the correct version; in an exercise of your own, the solution"},
        text("cure-text", &Options::cure, "The same, as text", "Cure", "solution"),
        text("code-fallback", &Options::code_fallback,
             "Lua to run if --code-text has an error. The picture then shows the error, and the command goes on"),
        text("cure-fallback", &Options::cure_fallback, "The same for --cure-text")};
    for (const auto& [name, field] :
         {std::pair("code-saved", &Options::code_saved), {"cure-saved", &Options::cure_saved}}) {
        Setting& row = table.emplace_back(text(name, field, "The hash of the text when a file last held it"));
        row.stored = row.has_flag = false;
    }
    return table;
}

} // namespace

Scene describe() {
    std::vector<std::string> names;
    for (const Lesson& lesson : lessons()) {
        names.emplace_back(lesson.name);
    }
    names.emplace_back("own");
    const Table table{
        {.name = "lesson",
         .field = &Options::lesson,
         .label = "Lesson",
         .kind = Kind::choice,
         .initial = "cruise",
         .choices = names,
         .effect = Effect::restart,

         .help = "Which fault to show, beside its cure; own judges any code"},
        {.name = "lanes",
         .field = &Options::lanes,
         .label = "Lanes",
         .kind = Kind::list,
         .initial = "10,30,60,144",
         .min = 1,
         .max = limits::max_lanes,
         .parts = {{.name = "FPS",
                    .label = "the rate",
                    .initial = "20",
                    .min = 1,
                    .max = 1000,
                    .unit = "fps",
                    .logarithmic = true}},
         .effect = Effect::restart,
         .help = "The frame rate of each simulated machine"},
    };
    // The lanes are run ahead, so whatever disturbs their frames runs them again.
    Table rows = *with_common_settings(joined({table, exercise_settings(), code_settings()}));
    for (Setting& row : rows) {
        row.effect =
            row.name.starts_with("hitch") || row.name == "jitter" || row.name == "seed" ? Effect::restart : row.effect;
    }
    return {
        .name = "ships",
        .topic = "Timing bugs",
        .title = "Faults that depend on the frame rate",
        .summary = "Each lane runs the same code at its own frame rate. Page Down goes to the next lesson.",
        .table = std::make_shared<const Table>(std::move(rows)),

        .presets = {{"slow-judder",
                     "Judder in slow motion",
                     "At a tenth of the speed, the frames that repeat a tick can be counted",
                     {{"lesson", "judder"}, {"lanes", "75,90,120,144"}, {"playback", "0.1"}}},
                    {"overshoot",
                     "An overshoot",
                     "A lerp that never settles, slowed down",
                     {{"lesson", "follow"}, {"lanes", "10,15,30,120"}, {"playback", "0.2"}}}},
        .code = CodeSettings{.lesson = "lesson",
                             .judged = "judge",
                             .panes = {{"code", "code-text", "code-fallback", "code-saved"},
                                       {"cure", "cure-text", "cure-fallback", "cure-saved"}},
                             .for_any_file = {{"lesson", "own"}, {"judge", ""}},
                             .exercise = {{"exercise", "on"}},
                             .unrevealed = {{"show-cure", "off"}, {"show-hints", "0"}},
                             .built_in = {{"judge", ""}, {"hint", ""}},
                             .check_exercise = check_exercise},
        .contrasts = {{{"lanes", "15,24,50,240"}}, {{"lanes", "10,30,60,144"}}},
        .plot = {"Error in the first lane", {"naive", "correct"}},
        .simulate = [](const Settings& settings, const Loader& loader) -> std::unique_ptr<Simulation> {
            return std::make_unique<Ships>(settings, loader);
        },
        .make_view = make_view,
    };
}

} // namespace framelab::code::ships
