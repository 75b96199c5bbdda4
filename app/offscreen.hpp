#pragma once

#include "command.hpp"
#include "gl/context.hpp"
#include "scenes/catalog.hpp"
#include "scenes/readings.hpp"

#include <memory>

namespace framelab {

/// What a command with no window loads with.
struct Workshop {
    AssetStore store;
    Progress progress{Progress::Shown::on_terminal};

    [[nodiscard]] Run start(const Scene& scene, const Settings& settings);

private:
    Words notes_printed_;
};

/// What it draws with.
struct Studio {
    gl::Context context;
    Renderer renderer;
    Painter painter{renderer};

    [[nodiscard]] Image picture_of(const Run& run) { return read_picture(painter.paint(run)); }
};

[[nodiscard]] Flag csv_flag();
/// The writer that --csv asks for, if it does.
[[nodiscard]] std::unique_ptr<CsvWriter> open_csv(const Call& call);
/// The call's run at its last frame, with a row in `csv` for each. A run that --from restored has only that frame.
[[nodiscard]] Run run_to_end(const Call& call, Workshop& workshop, CsvWriter* csv);
/// Refuses a name that promises another format than PNG.
[[nodiscard]] Path png_output(const Call& call);
void save_png(const Image& image, OutputFile& file);

} // namespace framelab
