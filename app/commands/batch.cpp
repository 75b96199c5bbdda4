#include "commands/batch.hpp"

#include "engine/core/error.hpp"

#include <functional>
#include <memory>

namespace framelab {

Batch::Batch(const Call& call)
    : layout_(call), state_origin_(call.arguments.has("state") ? "--state" : call.arguments.value("from")),
      csv_(open_csv(call, layout_.tiles().size() > 1 ? CsvWriter::Runs::several : CsvWriter::Runs::one)) {}

Run Batch::start(const Tile& tile) {
    Run run = starter_.start(*tile.run.scene, tile.run.settings);
    if (!tile.run.state.empty()) {
        with_context(state_origin_, [&] { restore_state(run, tile.run.state); });
    }
    return run;
}

void Batch::advance(Run& run, const Tile& tile, const Finish& finish) {
    const auto log_frame = [&] { csv_->add_row(run, tile.label); };
    if (csv_) {
        log_frame();
    }
    run.advance(finish, progress(), csv_ ? log_frame : std::function<void()>());
    progress().erase_line();
}

Run Batch::finished(const Tile& tile) {
    Run run = start(tile);
    advance(run, tile, tile.run.finish());
    return run;
}

void Batch::commit() {
    progress().erase_line();
    if (csv_) {
        csv_->commit();
    }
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

} // namespace framelab
