// A run's readings as a summary and as CSV.
#pragma once

#include "engine/core/json.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/run/run.hpp"

#include <fstream>
#include <functional>

namespace framelab {

/// Calls `visit` for each leaf of a tree, with its path: "red.x", "layers.0.blur".
void flatten(const Json& tree, const std::function<void(const std::string&, const Json&)>& visit);
/// A tree as aligned lines of name and value, for people.
[[nodiscard]] std::string summary_of(const Json& tree);

/// A value as a cell, which is quoted if need be, and is never a formula.
[[nodiscard]] std::string csv_cell(const Json& value);

/// Writes a row for each frame of a run.
class CsvWriter {
public:
    /// One run has the same readings at every frame. Several may differ, so their header has to wait for the last row.
    enum class Runs { one, several };

    CsvWriter(const Path& path, Runs runs);

    /// A reading that this run lacks is left empty. The column `tile` says which of several runs a row belongs to.
    void add_row(const Run& run, const std::string& tile = {});
    void commit();

private:
    OutputFile file_;
    std::vector<std::string> columns_;
    std::optional<TempFile> scratch_;
    std::fstream held_rows_; ///< in `scratch_`: each row after its count of cells and its length
};

} // namespace framelab
