#pragma once

#include "engine/core/time.hpp"

#include <algorithm>
#include <filesystem>

// What framelab and the library in the game say to each other. The game waits for an answer to each of its frames.

namespace framelab::game {

constexpr const char* socket_variable = "FRAMELAB_GAME_SOCKET";

// For the overlay, which preload/overlay.hpp describes.
constexpr const char* scratch_variable = "FRAMELAB_GAME_SCRATCH";
/// With 0, 1 and so on after it, this names each folder that the game must not change.
constexpr const char* covered_variable = "FRAMELAB_GAME_COVERED_";
constexpr const char* overlay_folder = "overlay"; ///< in the scratch folder
constexpr auto placeholder_mode = std::filesystem::perms::sticky_bit | std::filesystem::perms::owner_all;

[[nodiscard]] inline bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

struct Presented {
    Duration waited{};          ///< the virtual time that the game has itself spent in this frame
    unsigned long drawable = 0; ///< where an X11 image was put, or 0 for a buffer swap
    bool is_idle = false;       ///< the frame goes on: the game only waits, perhaps for a key
};

struct Answer {
    Duration advance{};
    bool was_frame = false;    ///< false also for an image that is not on the screen, such as a cursor's
    bool skips_a_wait = false; ///< the next frame's first wait passes no time, so that a cap cannot fill an empty frame
};

} // namespace framelab::game
