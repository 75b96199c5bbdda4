#pragma once

#include "core/time.hpp"
#include "logs/header.hpp"

#include <functional>

// A format is a file in formats/, which makes a TableLayout of a header that it knows, and a row in format.cpp.

namespace framelab {

/// Which column of a table holds what, and what else is peculiar to its format.
struct TableLayout {
    std::string format{};
    Column frame_time{};
    bool is_running_total = false;
    bool is_vague = false; ///< nothing says what the frame times are, so their values must be looked at

    Column application{};
    Column process_id{};
    Column swap_chain{};
    Column frame_type{};
    Column step{};               ///< from this frame's simulation to the next one's
    Column since_last_display{}; ///< from the previous shown frame to this one
    Column on_screen{};          ///< from this frame to the next shown one
    Column dropped{};
    Column animation_error{};
    Column cpu_busy{};
    Column gpu_busy{};
    Column in_present{};
    Column elapsed{}; ///< a clock, which shows whether frames are missing between rows

    /// For rows that are no frames, and no fault either.
    std::function<bool(const Cells&)> is_aside{};
    /// A row's frame time in ms, where it takes more than the number in `frame_time`.
    std::function<double(const Cells&, double number)> length_ms{};
    /// How long a row's frame rate held, where rows are samples.
    std::function<Duration(const Cells&)> sample_span{};
    std::string advice_on_samples{};
};

/// By the first format that knows the header.
[[nodiscard]] std::optional<TableLayout> recognise(const Header& header);

namespace formats {

[[nodiscard]] std::optional<TableLayout> afterburner(const Header& header);
[[nodiscard]] std::optional<TableLayout> unreal(const Header& header);
[[nodiscard]] std::optional<TableLayout> presentmon(const Header& header);
[[nodiscard]] std::optional<TableLayout> mangohud(const Header& header);
[[nodiscard]] std::optional<TableLayout> fraps(const Header& header);
[[nodiscard]] std::optional<TableLayout> plain_table(const Header& header);

/// The columns of PresentMon's that are there, which any table may have beside its frame times.
[[nodiscard]] TableLayout with_known_columns(const Header& header, std::string format, Column frame_time);
/// Settles what a vague layout's frame times are by the first of them, or refuses to guess.
void settle_vague(TableLayout& layout, const std::vector<double>& values);

} // namespace formats
} // namespace framelab
