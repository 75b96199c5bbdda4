#pragma once

#include <cstddef>
#include <cstdint>

/// Input past these is refused before memory is taken for it. docs/limits.md lists them.
namespace framelab::limits {

constexpr int min_side = 16;
constexpr int max_side = 8192;
constexpr double max_seconds = 24 * 3600;
constexpr std::int64_t max_frames = 100'000'000;
/// What --frames may add up to: ten years, well inside what whole nanoseconds can count.
constexpr double max_run_seconds = 3.15e8;
/// A day at 60 fps.
constexpr std::int64_t max_clip_pictures = 5'184'001;
constexpr std::size_t max_list_items = 1000;
constexpr std::size_t max_layers = 64;
constexpr std::size_t max_lanes = 8;
constexpr std::size_t max_tiles = 256;
constexpr int max_image_side = 32'768;
constexpr std::size_t max_image_pixels = std::size_t{1} << 27;
/// What the layers of a scene, or the tiles of a sheet or a clip, may take together.
constexpr std::size_t memory_budget = std::size_t{2} << 30;
constexpr std::size_t max_code_bytes = 65'536;
constexpr std::size_t max_lecture_bytes = std::size_t{1} << 20;
constexpr std::size_t max_stops = 500;
constexpr int max_title_characters = 100;
constexpr int max_caption_characters = 600;
/// The size of a run's state in a link or a command: as JSON, and as the word, which must fit into one argument.
constexpr std::size_t max_state_bytes = std::size_t{4} << 20;
constexpr std::size_t max_state_word = 100'000;
constexpr std::size_t max_triangles = 50'000'000;
/// The size of a mesh, an octree or a picture.
constexpr std::uint64_t max_file_bytes = std::uint64_t{2} << 30;

} // namespace framelab::limits
