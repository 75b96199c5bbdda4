#pragma once

#include "engine/core/time.hpp"
#include "modules/logs/reading/time_columns.hpp"

#include <functional>

// A format is a file in formats/, which makes a TableLayout of a header that it knows, and a row in table_reader.cpp.

namespace framelab::logs {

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
    Column until_displayed{};    ///< from its Present call to the screen
    Column until_rendered{};
    Column latency{}; ///< from the start of its CPU work to the screen
    Column dropped{};
    Column present_mode{};
    Column sync_interval{};
    Column allows_tearing{};
    Column animation_error{};
    Column cpu_busy{};
    std::array<Column, 3> threads_busy{}; ///< in the order of CpuThread
    std::vector<Column> pso_misses{};
    Column gpu_busy{};
    Column gpu_percent{};
    Column in_present{};
    std::vector<TimeColumn> time_columns{};

    Column clock{};                      ///< which shows whether there are frames between the rows
    bool clock_starts_with_game = false; ///< so that no frame can be longer than it says
    bool has_samples = false;            ///< whatever the clock says

    /// Whether a row is no frame, and no fault either.
    std::function<bool(const Cells&)> is_aside{};
    /// A row's frame time in ms, where it takes more than the number in `frame_time`.
    std::function<double(const Cells&, double number)> length_ms{};
    std::string advice_on_samples = "log every frame to see them";
};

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
} // namespace framelab::logs
