// Reading an SRTM tile from a zip or gzip file.
#pragma once

#include "engine/platform/input_file.hpp"

#include <optional>

namespace framelab::terrain {

struct PackedTile {
    std::string name;
    std::string heights;
    std::size_t others = 0; ///< how many more the file holds
};

/// The first .hgt in a zip or a gzip file, as SRTM tiles are handed out; none if it holds no such file.
[[nodiscard]] std::optional<PackedTile> unpack_tile(Bytes file, const Path& path);

} // namespace framelab::terrain
