#include "commands/tiles.hpp"

#include "engine/core/error.hpp"
#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/file_roles.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace framelab {
namespace {

struct Variation {
    std::string name;
    Words values;
};

Variation parse_variation(const std::string& text, const Settings& settings) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals + 1 == text.size()) {
        fail("expected NAME=VALUE,VALUE,... such as fps=10,20,60");
    }
    Variation variation{text.substr(0, equals), split(text.substr(equals + 1), ',')};
    if (settings.row(variation.name).kind == Kind::list) {
        fail("{} is a list, and only single values can be varied", variation.name);
    }
    return variation;
}

std::vector<Tile> varied(const std::vector<Tile>& tiles, const Variation& variation) {
    if (tiles.size() * variation.values.size() > limits::max_tiles) {
        fail("{} tiles are too many: the limit is {}", tiles.size() * variation.values.size(), limits::max_tiles);
    }
    std::vector<Tile> result;
    for (const std::string& value : variation.values) {
        for (Tile tile : tiles) {
            Settings settings = tile.run.settings;
            const Setting& row = settings.row(variation.name);
            if (row.field.is(&FrameOptions::time) || row.field.is(&FrameOptions::frames)) {
                end_at(settings, std::nullopt);
            }
            settings.set(row, value);
            for (const CodeSettings::Pane& pane : tile.run.scene->panes()) {
                if (row.name == pane.file) {
                    read_code_file(pane, settings);
                }
            }
            tile.run.change_settings(settings);
            tile.label += fmt::format("{}{}={}", tile.label.empty() ? "" : ", ", row.name, tile.run.settings.text(row));
            result.push_back(std::move(tile));
        }
    }
    return result;
}

} // namespace

Tiles::Tiles(const Call& call) : tiles_{{call.runs.front()}} {
    const Words texts = call.arguments.values("vary");
    if (texts.size() > 2) {
        fail("--vary: was given {} times, and a sheet has only two directions", texts.size());
    }
    std::size_t across = 1;
    std::string first_name;
    for (const std::string& text : texts) {
        with_context("--vary " + text, [&] {
            const Variation variation = parse_variation(text, call.settings);
            if (variation.name == std::exchange(first_name, variation.name)) {
                fail("{} is varied twice", variation.name);
            }
            across = tiles_.size();
            tiles_ = varied(tiles_, variation);
        });
    }
    if (texts.size() == 1) {
        across = tiles_.size() <= 3 ? tiles_.size() : static_cast<std::size_t>(std::ceil(std::sqrt(tiles_.size())));
    }
    for (const Tile& tile : tiles_) {
        static_cast<void>(tile.run.finish());
        for (const std::string& file : tile.run.settings.files()) {
            note_input(file);
        }
    }
    lay_out(static_cast<int>(across));
    with_context("the sheet (--size, --vary)", [&] { check_image_size(size().width, size().height); });
}

Flag Tiles::vary_flag(bool required) {
    return {.name = "vary",
            .value = "NAME=A,B,...",
            .help = "One tile for each value of a setting; a second --vary makes a grid",
            .required = required};
}

void Tiles::lay_out(int columns) {
    std::vector<Sheet::Cell> cells;
    cells.reserve(tiles_.size());
    for (const Tile& tile : tiles_) {
        cells.push_back({tile.label, whole(tile.run.settings.as<PictureOptions>().size)});
    }
    const auto picture = tiles_[0].run.settings.as<PictureOptions>();
    sheet_ = Sheet(cells, columns, {picture.theme, picture.text_scale});
    for (std::size_t i = 0; Tile & tile : tiles_) {
        tile.place = sheet_.place_of(i++);
    }
}

Json Tiles::describe() const {
    Json list = Json::array();
    for (const Tile& tile : tiles_) {
        list.push_back({{"x", tile.place.x},
                        {"y", tile.place.y},
                        {"width", tile.place.width},
                        {"height", tile.place.height},
                        {"label", tile.label}});
    }
    return list;
}

} // namespace framelab
