#include "commands/batch.hpp"
#include "commands/commands.hpp"
#include "desktop/host.hpp"
#include "window/window_command.hpp"

#include <nlohmann/json.hpp>

#include <memory>

namespace framelab {
namespace {

Exit run_show(const Call& call) {
    const Arguments& arguments = call.arguments;
    const std::unique_ptr<CsvWriter> csv = open_csv(call, CsvWriter::Runs::several);
    const WindowRequest request = request_of(call, csv.get());
    DesktopOptions desktop{.ui_scale = call.options.as<ShowOptions>().ui_scale,
                           .controls_file = arguments.has("controls") ? call.output("controls") : Path()};
    if (arguments.has("size") && !arguments.has("from")) {
        desktop.size = call.settings.as<PictureOptions>().size;
    }
    const Json report = show_window(request, desktop);
    if (csv) {
        csv->commit();
    }
    call.print(report);
    return Exit::success;
}

} // namespace

Command show_command() {
    Command command = window_command(run_show);
    command.usage.flags.insert(command.usage.flags.begin(), csv_flag());
    return command;
}

} // namespace framelab
