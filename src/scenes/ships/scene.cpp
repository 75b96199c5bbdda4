#include "scenes/ships/scene.hpp"

#include "core/limits.hpp"
#include "scenes/ships/simulation.hpp"

namespace framelab::ships {

Scene describe() {
    std::vector<std::string> names;
    std::vector<Preset> stops;
    for (const Lesson& lesson : lessons()) {
        const std::string name(lesson.name);
        stops.push_back({name, "Lesson: " + name, std::string(lesson.headline), {{"lesson", name}}});
        names.emplace_back(lesson.name);
    }
    Table table{
        {.name = "lesson",
         .field = &Options::lesson,
         .label = "Lesson",
         .kind = Kind::choice,
         .initial = "cruise",
         .choices = names,
         .effect = Effect::restart,
         .help = "Which fault to show, beside its cure"},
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
    return {
        .name = "ships",
        .title = "Faults that depend on the frame rate",
        .summary = "Each lane is a machine with its own frame rate: watch the naive ships leave the ghost, then pick a "
                   "lesson.",
        .table = with_common_settings(std::move(table)),
        .lessons = stops,
        .presets = {{"slow-judder",
                     "Judder in slow motion",
                     "At a tenth of the speed, the frames that repeat a tick can be counted",
                     {{"lesson", "judder"}, {"lanes", "50,60,75,144"}, {"playback", "0.1"}}},
                    {"overshoot",
                     "An overshoot",
                     "A lerp that never settles, slowed down",
                     {{"lesson", "follow"}, {"lanes", "10,15,30,120"}, {"playback", "0.2"}}}},
        .contrasts = {{{"lanes", "15,24,50,240"}}, {{"lanes", "10,30,60,144"}}},
        .plot = {"Error in the first lane", {"naive", "correct"}},
        .simulate = [](const Settings& settings, const Loader& /*loader*/) -> std::unique_ptr<Simulation> {
            return std::make_unique<Ships>(settings);
        },
        .make_view = make_view,
    };
}

} // namespace framelab::ships
