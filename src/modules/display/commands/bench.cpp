#include "engine/desktop/offscreen.hpp"

#include <nlohmann/json.hpp>

namespace framelab::display {
namespace {

Exit run_bench_display(const Call& call) {
    RunStarter starter;
    const auto hour_of = [&](const char* scene, const Assignments& changes) {
        Settings settings = call.catalog.scene(scene).defaults();
        settings.assign(changes);
        Run run = starter.start(call.catalog.scene(scene), settings);
        return in_milliseconds(time_taken([&] { run.advance({.time = 1h}, starter.progress); }));
    };
    // All three have 200 frames a second. They take turns, and the best of each counts.
    double plain = INFINITY;
    double display = INFINITY;
    double spheres = INFINITY;
    for (int round = 0; round < 5; ++round) {
        plain = std::min(plain, hour_of("spheres", {{"fps", "200"}}));
        display = std::min(display, hour_of("display", {{"present", "mailbox"}}));
        spheres = std::min(spheres, hour_of("spheres", {{"present", "mailbox"}, {"fps", "0"}}));
    }
    starter.progress.erase_line();
    call.print({{"plain_ms", plain}, {"display_ratio", display / plain}, {"spheres_ratio", spheres / plain}});
    return Exit::success;
}

} // namespace

std::vector<Command> commands(const Catalog& /*catalog*/) {
    return {
        {.usage =
             {.name = "bench display",
              .summary =
                  "Measures an hour on the simulated machine against an hour of plain spheres with as many frames."},
         .run = run_bench_display}};
}

} // namespace framelab::display
