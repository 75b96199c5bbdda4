#include "offscreen.hpp"
#include "platform/file_roles.hpp"

#include <nlohmann/json.hpp>

#include <memory>

namespace framelab {
namespace {

Exit run_shot(const Call& call) {
    if (std::error_code missing;
        std::filesystem::equivalent(call.arguments.value("from"), call.arguments.value("output"), missing)) {
        forget_input(call.arguments.value("from")); // The screenshot is being updated.
    }
    OutputFile file(call.output("output", {".png"}));
    const std::unique_ptr<CsvWriter> csv = open_csv(call);
    RunStarter starter;
    const Run run = run_to_end(call, starter, csv.get());
    Image picture = Offscreen().picture_of(run);
    picture.saved_runs =
        print_saved_runs({saved_run_of(run, !call.remembered.empty() && !call.remembered[0].state.empty())});
    save_png(picture, file);
    if (csv) {
        csv->commit();
    }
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
