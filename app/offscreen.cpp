#include "offscreen.hpp"

#include "core/error.hpp"

#include <algorithm>
#include <functional>
#include <memory>

namespace framelab {

Run RunStarter::start(const Scene& scene, const Settings& settings) {
    Run run(scene, settings, {store, progress});
    progress.erase_line();
    for (const std::string& note : run.notes()) {
        if (std::find(notes_printed_.begin(), notes_printed_.end(), note) == notes_printed_.end()) {
            print_notes({notes_printed_.emplace_back(note)});
        }
    }
    return run;
}

Flag csv_flag() {
    return {.name = "csv",
            .value = "FILE",
            .help = "Writes a row for each frame: frame, time, frame_ms, then the scene's readings"};
}

std::unique_ptr<CsvWriter> open_csv(const Call& call, CsvWriter::Runs runs) {
    if (!call.arguments.has("csv")) {
        return nullptr;
    }
    return std::make_unique<CsvWriter>(call.output("csv", {".csv", ".txt", ".log", ".dat"}), runs);
}

Run run_to_end(const Call& call, RunStarter& starter, CsvWriter* csv) {
    const std::string state = call.remembered.empty() ? "" : call.remembered[0].state;
    const Finish finish = state.empty() ? offscreen_finish(call.settings) : Finish{.frames = 0};
    Run run = starter.start(*call.scene, call.settings);
    if (!state.empty()) {
        about(call.arguments.value("from"), [&] { restore_state(run, state); });
    }
    const auto log_frame = [&] { csv->add_row(run); };
    if (csv != nullptr) {
        log_frame();
    }
    run.advance(finish, starter.progress, csv == nullptr ? std::function<void()>() : log_frame);
    starter.progress.erase_line();
    return run;
}

} // namespace framelab
