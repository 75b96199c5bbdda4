#include "run/readings.hpp"

#include "core/text.hpp"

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

std::string csv_cell(const Json& value) {
    if (!value.is_string()) {
        return value.is_null() ? "" : to_text(value);
    }
    std::string text = value.get<std::string>();
    // A spreadsheet would run text that starts like a formula.
    if (text.find_first_of("=+-@") == 0) {
        text.insert(0, "'");
    }
    return text.find_first_of(",\"\r\n") == std::string::npos ? text : '"' + join(split(text, '"'), "\"\"") + '"';
}

} // namespace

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

void CsvWriter::add_row(const Run& run, const std::string& tile) {
    const Frame& frame = run.frame();
    Assignments cells{{"frame", std::to_string(frame.index)},
                      {"time", print_number(in_seconds(frame.time))},
                      {"frame_ms", print_number(in_milliseconds(frame.delta))}};
    flatten(run.readings(), [&](const std::string& name, const Json& value) {
        for (const auto& [alias, reading] : run.scene().csv_aliases) {
            if (reading == name) {
                cells.emplace_back(alias, csv_cell(value));
            }
        }
        cells.emplace_back(name, csv_cell(value));
    });
    if (!tile.empty()) {
        cells.emplace_back("tile", csv_cell(tile));
    }
    if (columns_.empty()) {
        for (const auto& cell : cells) {
            columns_.push_back(cell.first);
        }
        file_.write(join(columns_, ",") + '\n');
    }
    std::vector<std::string> row(columns_.size());
    for (auto& [name, text] : cells) {
        if (const auto column = std::find(columns_.begin(), columns_.end(), name); column != columns_.end()) {
            row[column - columns_.begin()] = std::move(text);
        }
    }
    file_.write(join(row, ",") + '\n');
}

} // namespace framelab
