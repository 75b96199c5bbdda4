#pragma once

#include "commands/tiles.hpp"
#include "engine/desktop/offscreen.hpp"
#include "engine/run/readings.hpp"

namespace framelab {

/// The runs of `sim`, `shot`, `sheet` and `record`: one, or one for each tile that --vary asks for. They share the CSV.
class Batch {
public:
    /// Checks every setting, and opens the CSV, before any work is done.
    explicit Batch(const Call& call);

    [[nodiscard]] const Tiles& layout() const { return layout_; }
    [[nodiscard]] Progress& progress() { return starter_.progress; }

    /// A run at frame 0, or in the tile's stored state.
    [[nodiscard]] Run start(const Tile& tile);
    /// Steps a run that has just started, with a row in the CSV for each frame.
    void advance(Run& run, const Tile& tile, const Finish& finish);
    /// A run at the frame that a picture of the tile shows.
    [[nodiscard]] Run finished(const Tile& tile);
    /// Finishes the CSV, once all else has been written.
    void commit();

private:
    Tiles layout_;
    std::string state_origin_;
    std::unique_ptr<CsvWriter> csv_;
    RunStarter starter_;
};

[[nodiscard]] Flag csv_flag();
/// The writer that --csv asks for, if it does.
[[nodiscard]] std::unique_ptr<CsvWriter> open_csv(const Call& call, CsvWriter::Runs runs);

} // namespace framelab
