#pragma once

#include "core/time.hpp"
#include "logs/header.hpp"
#include "logs/text_stream.hpp"
#include "platform/input_file.hpp"
#include "platform/progress.hpp"

namespace framelab {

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
    std::uint32_t line = 0;
    std::uint32_t generated = 0; ///< frames shown in `since_last_display` that the game did not simulate
    bool shown = true;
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
    std::string range{}; ///< FROM:TO, in seconds
};

/// Errors name the line.
[[nodiscard]] FrameLog parse_frame_log(const ByteSource& source, const LogChoice& choice);
[[nodiscard]] FrameLog read_frame_log(const Path& path, const LogChoice& choice, Progress& progress);

} // namespace framelab
