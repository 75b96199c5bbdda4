#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The cells and columns of a frame log, however it was saved.

namespace framelab {

/// Splits a row into trimmed, unquoted cells. A space as `delimiter` stands for any run of blanks.
void split_cells(std::string_view row, char delimiter, std::vector<std::string_view>& cells);
/// Reads 1234.5 from "1234.5", "1234,5", "1,234.5", "1.234,5", "1 234,5" or "1234.5 ms".
[[nodiscard]] std::optional<double> parse_cell(std::string_view cell);
/// Whether a cell is empty or one of the ways to write "not available".
[[nodiscard]] bool is_missing(std::string_view cell);

/// Which column holds what.
struct LogColumns {
    using Column = std::optional<std::size_t>;

    std::string format;
    char delimiter = ',';
    std::size_t frame_time = 0;
    Column application{};
    Column since_last_display{}; ///< from the previous shown frame to this one
    Column on_screen{};          ///< from this frame to the next shown one
    Column dropped{};
    Column animation_error{};
    Column fps{};     ///< MangoHud's, which gives away the unit of its frame times
    Column elapsed{}; ///< MangoHud's, in nanoseconds
};

/// The columns of a header row; nothing if it has no frame times.
[[nodiscard]] std::optional<LogColumns> find_columns(std::string_view row);
constexpr std::string_view frame_time_columns = "MsBetweenPresents, FrameTime, frametime and frame_ms";

} // namespace framelab
