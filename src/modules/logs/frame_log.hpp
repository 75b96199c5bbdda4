// A frame log as it is read, whatever its format.
#pragma once

#include "engine/core/time.hpp"
#include "engine/platform/input_file.hpp"
#include "engine/platform/progress.hpp"
#include "modules/logs/reading/text_stream.hpp"
#include "modules/logs/reading/time_columns.hpp"

namespace framelab::logs {

constexpr std::size_t max_log_frames = 20'000'000;

/// A field of each item, or what a function makes of each.
template <typename Items, typename Function>
[[nodiscard]] auto mapped(const Items& items, Function function) {
    std::vector<std::decay_t<decltype(std::invoke(function, items[0]))>> results;
    results.reserve(items.size());
    for (const auto& item : items) {
        results.push_back(std::invoke(function, item));
    }
    return results;
}

/// Of Unreal Engine's threads, the one that worked longest on a frame.
enum class CpuThread : std::uint8_t { unnamed, game, render, rhi };
constexpr std::array<std::string_view, 4> thread_names{"", "game", "render", "RHI"};

/// A frame that the game simulated. Times that the log does not give are zero.
struct LoggedFrame {
    Duration length{};
    Duration step{}; ///< from its simulation to the next one's
    /// From the last such frame that was shown to this one; zero if this one was never shown, or is the first.
    Duration since_last_display{};
    Duration longest_gap{}; ///< between two changes of the screen in that time, which generated frames divide
    Duration cpu{};
    Duration gpu{};
    Duration in_present{};
    float own_error_ms = NAN; ///< PresentMon's animation error, where the log has it
    float latency_ms = 0;     ///< from the start of its CPU work to the screen
    float render_ms = 0;      ///< from its Present call until the GPU had finished it
    std::uint32_t line = 0;
    std::uint32_t generated = 0; ///< frames shown in `since_last_display` that the game did not simulate
    std::uint8_t mode = 0;       ///< its place in FrameLog::modes
    std::uint8_t gpu_percent = 0;
    std::uint8_t pso_misses = 0; ///< pipeline state objects that had to be compiled
    std::int8_t sync_interval = -1;
    CpuThread thread = CpuThread::unnamed;
    bool may_tear = false;
    bool shown = true;
    bool gap_left_out = false; ///< it was shown, but after an impossible time
    bool is_freeze = false;    ///< it stands for samples of 0 fps
};

/// The frames of one stream in a real game's log.
struct FrameLog {
    /// A program, a process id and a swap chain.
    struct Stream {
        std::string name{};
        std::string id{};
        std::string swap_chain{};
        std::size_t frames = 0;

        /// "game.exe, id 100 (1,200 frames)".
        [[nodiscard]] std::string describe() const;
    };

    std::string format;
    std::string process;
    std::vector<Stream> streams; ///< all in the log, the busiest first
    Duration start{};            ///< of the first frame, after a range has cut off those before
    std::vector<LoggedFrame> frames;
    std::vector<TimeColumn> time_columns;
    std::vector<std::string> modes{""}; ///< the present modes that it names, after one for frames that have none
    std::optional<Hertz> refresh;       ///< that the whole log showed, before a range was cut from it
    std::size_t frames_read = 0;        ///< before a range was cut
    std::size_t skipped_rows = 0;
    bool has_display_times = false; ///< without them, each frame is taken to show when it ends
    bool has_cpu = false;
    bool has_gpu = false;
    bool sampled = false; ///< the rows are samples, with frames between them
    std::vector<std::string> notes;
};

/// What to take from a log.
struct LogChoice {
    std::string process{}; ///< a name, an id or a swap chain; by default the busiest stream that is no compositor
    std::string column{};
    Unit unit = Unit::unstated;
    std::string range{};            ///< FROM:TO, in seconds
    std::optional<Hertz> refresh{}; ///< of the screen that it was captured on, where the user knows that
};

/// Errors name the line.
[[nodiscard]] FrameLog parse_frame_log(const ByteSource& source, const LogChoice& choice);
/// A path of "-" is standard input.
[[nodiscard]] FrameLog read_frame_log(const Path& path, const LogChoice& choice, Progress& progress);
/// A log in PresentMon's columns, for someone who has none at hand. The simulated machine makes it: a game under vsync
/// that saves every four seconds, and has one scene that is too heavy for its GPU.
[[nodiscard]] std::string sample_log();

} // namespace framelab::logs
