#pragma once

#include "core/json.hpp"
#include "platform/output_file.hpp"
#include "run/run.hpp"

#include <functional>

namespace framelab {

/// Calls `visit` for each leaf of a tree, with its path: "red.x", "layers.0.blur".
void flatten(const Json& tree, const std::function<void(const std::string&, const Json&)>& visit);
/// A tree as aligned lines of name and value, for people.
[[nodiscard]] std::string summary_of(const Json& tree);

/// Writes a row for each frame of a run.
class CsvWriter {
public:
    explicit CsvWriter(const Path& path) : file_(path) {}

    /// The first row fixes the columns. A reading that appears later is left out, and one that goes is left empty.
    /// Where several runs share the file, a last column says which `tile` each row belongs to.
    void add_row(const Run& run, const std::string& tile = {});
    void commit() { file_.commit(); }

private:
    OutputFile file_;
    std::vector<std::string> columns_;
};

} // namespace framelab
