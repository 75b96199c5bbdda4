#include "engine/run/readings.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace framelab {
namespace {

void flatten_under(const std::string& path, const Json& tree,
                   const std::function<void(const std::string&, const Json&)>& visit) {
    if (!tree.is_structured()) {
        visit(path, tree);
        return;
    }
    for (const auto& item : tree.items()) {
        flatten_under(path.empty() ? item.key() : path + '.' + item.key(), item.value(), visit);
    }
}

} // namespace

std::string csv_cell(const Json& value) {
    if (!value.is_string()) {
        return value.is_null() ? "" : to_text(value);
    }
    std::string text = value.get<std::string>();
    // A spreadsheet would run text that starts like a formula.
    if (text.find_first_of("=+-@\t\r") == 0) {
        text.insert(0, "'");
    }
    return text.find_first_of(",\"\r\n") == std::string::npos ? text : '"' + join(split(text, '"'), "\"\"") + '"';
}

void flatten(const Json& tree, const std::function<void(const std::string&, const Json&)>& visit) {
    flatten_under("", tree, visit);
}

std::string summary_of(const Json& tree) {
    std::size_t width = 0;
    flatten(tree, [&](const std::string& name, const Json& /*value*/) { width = std::max(width, name.size()); });
    std::string text;
    flatten(tree, [&](const std::string& name, const Json& value) {
        std::string shown = value.is_string() ? value.get<std::string>() : to_text(value);
        if (value.is_number_float()) {
            shown = print_number(std::round(value.get<double>() * 1e4) / 1e4);
        }
        text += fmt::format("{:{}}  {}\n", name, width, shown);
    });
    return text;
}

CsvWriter::CsvWriter(const Path& path, Runs runs) : file_(path) {
    if (runs == Runs::several) {
        scratch_.emplace(scratch_folder());
        held_rows_.open(scratch_->path() / "rows", std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
    }
}

void CsvWriter::add_row(const Run& run, const std::string& tile) {
    const Frame& frame = run.frame();
    Assignments cells{{"frame", std::to_string(frame.index)},
                      {"time", print_number(in_seconds(frame.time))},
                      {"frame_ms", print_number(in_milliseconds(frame.delta))}};
    flatten(run.readings(),
            [&](const std::string& name, const Json& value) { cells.emplace_back(name, csv_cell(value)); });
    if (!tile.empty()) {
        cells.emplace_back("tile", csv_cell(tile));
    }
    const bool is_first = columns_.empty();
    std::vector<std::string> row(columns_.size());
    for (auto& [name, text] : cells) {
        const auto column =
            static_cast<std::size_t>(std::find(columns_.begin(), columns_.end(), name) - columns_.begin());
        if (column == columns_.size()) {
            columns_.push_back(name);
            row.emplace_back();
        }
        row[column] = std::move(text);
    }
    const std::string line = join(row, ",");
    if (scratch_) {
        held_rows_ << row.size() << ' ' << line.size() << ' ' << line << '\n';
    } else {
        file_.write((is_first ? join(columns_, ",") + '\n' : "") + line + '\n');
    }
}

void CsvWriter::commit() {
    if (scratch_) {
        if (!held_rows_.flush() || !held_rows_.seekg(0)) {
            fail("the CSV's rows could not be kept in {}", scratch_->path().string());
        }
        file_.write(join(columns_, ",") + '\n');
        for (std::size_t cells = 0, length = 0; held_rows_ >> cells >> length;) {
            std::string line(length, ' ');
            held_rows_.ignore().read(line.data(), std::ssize(line));
            line.append(columns_.size() - cells, ',');
            file_.write(line + '\n');
        }
    }
    file_.commit();
}

} // namespace framelab
