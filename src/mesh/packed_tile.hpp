#pragma once

#include "platform/input_file.hpp"

#include <optional>

namespace framelab {

struct Tile {
    std::string name;
    std::string heights;
};

/// The .hgt in a zip or a gzip file, as SRTM tiles are handed out; none if it holds no such file.
[[nodiscard]] std::optional<Tile> unpack_tile(Bytes file, const Path& path);

} // namespace framelab
