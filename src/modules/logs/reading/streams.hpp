#pragma once

#include "modules/logs/frame_log.hpp"
#include "modules/logs/reading/format.hpp"
#include "modules/logs/reading/row_clock.hpp"

#include <map>

namespace framelab::logs {

/// Turns rows into frames, one stream apart from another.
class Streams {
public:
    enum class Keeps { frames, nothing };

    explicit Streams(Keeps keeps = Keeps::frames) : keeps_(keeps) {}

    void add(const TableLayout& layout, const Cells& row, std::uint32_t line);
    /// The stream that `wanted` names, as LogChoice::process does.
    [[nodiscard]] FrameLog take(const std::string& wanted);

private:
    struct Stream : FrameLog::Stream {
        std::vector<LoggedFrame> kept{};
        std::size_t skipped_rows = 0;
        Duration total{};
        LoggedFrame gathered{}; ///< from generated frames, for the game's next own
        Duration last_on_screen{};
        std::optional<double> last_running_ms{};
        Duration since_shown{}; ///< by the frame times
        Duration ahead{};       ///< from the Present call of the last shown frame to the latest display time so far
        Duration overtaken{};   ///< how long before that time the last shown frame is logged as shown
        bool says_dropped = false;
        std::map<std::string, TimeColumn> time_columns{};
        RowClock clock{};
        std::vector<std::uint32_t> impossible_gaps{}; ///< their lines
        std::uint32_t impossible_frame = 0;
    };

    [[nodiscard]] Stream& stream_of(const TableLayout& layout, const Cells& row);
    [[nodiscard]] static bool note_display(Stream& stream, const TableLayout& layout, const Cells& row,
                                           std::uint32_t line);
    [[nodiscard]] std::uint8_t mode_of(std::string_view name);
    void describe(FrameLog& log, Stream& stream) const;
    void add_frame(Stream& stream, const LoggedFrame& frame, const TableLayout& layout, const Cells& row);
    [[nodiscard]] std::vector<Stream*> busiest_first();

    Keeps keeps_;
    std::map<std::pair<std::string, std::string>, std::vector<Stream>> by_process_;
    Stream* last_ = nullptr;
    TableLayout first_layout_; ///< which speaks for logs that were joined
    std::vector<std::string> modes_{""};
    std::size_t frames_ = 0;
};

/// Reads a table in any of the known formats, or one that `choice` describes.
void read_table(TextStream& text, const LogChoice& choice, Streams& streams);
namespace formats {
void read_capframex(TextStream& text, Streams& streams);
} // namespace formats

} // namespace framelab::logs
