#pragma once

#include "command.hpp"
#include "desktop/context.hpp"
#include "image/png.hpp"
#include "run/readings.hpp"
#include "scenes/catalog.hpp"
#include "view/painter.hpp"

#include <memory>

namespace framelab {

/// Starts a command's runs, which share what they load, and prints their progress and their notes.
struct RunStarter {
    AssetStore store;
    Progress progress{Progress::Shown::on_terminal};

    [[nodiscard]] Run start(const Scene& scene, const Settings& settings);

private:
    Words notes_printed_;
};

/// An OpenGL context with no window, and all that draws runs in it.
struct Offscreen {
    GlContext context;
    Renderer renderer;
    Painter painter{renderer};

    [[nodiscard]] Image picture_of(const Run& run) { return read_picture(painter.paint(run)); }
};

[[nodiscard]] Flag csv_flag();
/// The writer that --csv asks for, if it does.
[[nodiscard]] std::unique_ptr<CsvWriter> open_csv(const Call& call, CsvWriter::Runs runs = CsvWriter::Runs::one);
/// The call's run at its last frame, with a row in `csv` for each. A run that --from restored has only that frame.
[[nodiscard]] Run run_to_end(const Call& call, RunStarter& starter, CsvWriter* csv);
} // namespace framelab
