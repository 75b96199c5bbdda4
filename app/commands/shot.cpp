#include "commands/batch.hpp"
#include "commands/commands.hpp"
#include "engine/platform/file_roles.hpp"

#include <nlohmann/json.hpp>

namespace framelab {
namespace {

Exit run_shot(const Call& call) {
    if (std::error_code missing;
        std::filesystem::equivalent(call.arguments.value("from"), call.arguments.value("output"), missing)) {
        forget_input(call.arguments.value("from")); // The screenshot is being updated.
    }
    OutputFile file(call.output("output", {".png"}));
    Batch batch(call);
    const Run run = batch.finished(batch.layout().tiles().front());
    Image picture = Offscreen().picture_of(run);
    picture.saved_runs = print_saved_runs({saved_run_of(run, !run.is_repeatable())});
    save_png(picture, file);
    batch.commit();
    call.print(run.report());
    return Exit::success;
}

} // namespace

Command shot_command() {
    return {
        .usage = {.name = "shot",
                  .summary = "Renders a run's last frame. It needs no display, and the picture remembers its settings.",
                  .flags = {{.name = "output", .value = "FILE.png", .help = "The picture to write", .required = true},
                            csv_flag()}},
        .runs_scene = true,
        .run = run_shot};
}

} // namespace framelab
