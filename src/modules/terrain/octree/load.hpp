// Loading an octree from any file, by way of the cache.
#pragma once

#include "engine/core/time.hpp"
#include "engine/platform/input_file.hpp"
#include "engine/platform/progress.hpp"
#include "modules/terrain/octree/octree.hpp"

#include <functional>
#include <optional>

namespace framelab::terrain {

constexpr std::size_t max_cache_bytes = std::size_t{2} << 30;
constexpr std::uint32_t default_max_triangles = 256;

/// What shapes a tree.
struct BuildOptions {
    UpAxis up = UpAxis::y;
    double height_scale = 1;
    std::uint32_t max_triangles = default_max_triangles;
    bool operator==(const BuildOptions&) const = default;
};

enum class CacheUse { none, hit, miss };

struct LoadedOctree {
    Octree tree;
    CacheUse cache = CacheUse::none;
    std::optional<Duration> build_time{}; ///< to parse and build, now or when the cache entry was made
    std::optional<Duration> load_time{};  ///< to read and check a saved tree
    std::vector<std::string> notes{};     ///< on how the source was read
    std::vector<std::string> cache_notes{};
    Path cache_entry{};
};

// Errors here name the file.

/// Builds from any source. A .oct is taken as it is, unless `options` ask for something else than the defaults.
[[nodiscard]] LoadedOctree load_octree(const Path& source, const BuildOptions& options, Progress& progress);
/// The same through a folder of saved trees. Trouble with the folder is a note, never an error.
/// `hash_source` is asked at most once; a caller that needs the hash too can give its own.
[[nodiscard]] LoadedOctree
load_octree_cached(const Path& source, const BuildOptions& options, const Path& cache_folder, Progress& progress,
                   const std::function<std::string(const Path&)>& hash_source = hash_of_file);
/// The tree with its levels of detail, which its entry in the cache gains too.
[[nodiscard]] Octree add_levels(LoadedOctree loaded, Progress& progress);

/// Deletes the least recently used entries, but never `spared`, until the rest fit, and temporary files that a kill
/// left behind.
void trim_cache(const Path& folder, std::uintmax_t most_bytes, const Path& spared);

} // namespace framelab::terrain
