#pragma once

#include "engine/platform/output_file.hpp"
#include "modules/terrain/octree/octree.hpp"

// The .oct file, which docs/formats.md describes. Errors here give the cause alone.

namespace framelab::terrain {

constexpr std::uint32_t octree_version = 2;
constexpr std::string_view octree_magic{"\x89OCT\r\n\x1a\n", 8};

void write_octree(const Octree& tree, OutputFile& file);
/// Checks all of `file`, so that nothing in the result leads out of bounds, and points into it without copying.
[[nodiscard]] Octree parse_octree(Bytes file);
/// The same for a copy of a file, which the result keeps alive.
[[nodiscard]] Octree read_octree(const Path& path);

} // namespace framelab::terrain
