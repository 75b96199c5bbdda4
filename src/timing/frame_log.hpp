#pragma once

#include "core/time.hpp"
#include "platform/input_file.hpp"
#include "platform/progress.hpp"
#include "timing/line_reader.hpp"

#include <string>
#include <vector>

namespace framelab {

struct LoggedFrame {
    Duration length{};
    /// From the previous shown frame to this one; zero if this one was never shown, or the first.
    Duration since_last_display{};
    float own_error_ms = NAN; ///< PresentMon's animation error, where the log has it
    std::uint32_t line = 0;
};

/// The frames of one program in a real game's log.
struct FrameLog {
    struct Program {
        std::string name;
        std::size_t frames = 0;
    };

    std::string format;
    std::string process;
    std::vector<Program> programs; ///< all in the log, the busiest first
    std::vector<LoggedFrame> frames;
    std::size_t skipped_rows = 0;
    bool has_display_times = false; ///< without them, each frame is taken to show when it ends
    bool sampled = false;           ///< the rows are samples, with frames between them
    std::vector<std::string> notes;
};

/// With no `process`, takes the busiest program that is not the compositor. Errors name the line.
[[nodiscard]] FrameLog parse_frame_log(const ByteSource& source, const std::string& process);
[[nodiscard]] FrameLog read_frame_log(const Path& path, const std::string& process, Progress& progress);

} // namespace framelab
