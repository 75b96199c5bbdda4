#include "timing/frame_log.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "timing/log_table.hpp"

#include <algorithm>
#include <map>
#include <optional>

namespace framelab {
namespace {

constexpr std::uint32_t max_title_rows = 200;
constexpr double max_frame_ms = limits::max_seconds * 1000;

bool is_compositor(const std::string& key) {
    return key == "dwm.exe" || key == "dwm" || key == "gamescope" || key == "<unknown>" || key == "<error>";
}

/// A row's one cell, without the empty ones that a spreadsheet puts around it.
std::string_view lone_cell(std::string_view row) {
    constexpr std::string_view padding = " \t,;\"";
    const std::size_t first = row.find_first_not_of(padding);
    return first == std::string_view::npos ? "" : row.substr(first, row.find_last_not_of(padding) - first + 1);
}

bool is_blank(std::string_view row) {
    return lone_cell(row).empty();
}

/// Or a row whose first cell is a spreadsheet's error, such as #DIV/0!, which only its frame time can tell.
bool looks_like_comment(std::string_view row) {
    return trim(row).starts_with('#') || row.starts_with("//");
}

/// Gathers rows, one program apart from another.
class LogBuilder {
public:
    explicit LogBuilder(LogColumns columns) : columns_(std::move(columns)) {}

    void add_row(std::string_view row, std::uint32_t line) {
        if (columns_.delimiter == 0) {
            cells_.assign(1, lone_cell(row));
        } else {
            split_cells(row, columns_.delimiter, cells_);
        }
        const std::string_view text = cell(columns_.frame_time);
        const std::optional<double> value = parse_cell(text);
        if (!value && (std::exchange(after_system_header_, false) ||
                       (looks_like_comment(row) && !(is_missing(text) && !text.empty())))) {
            return;
        }
        // Where MangoHud logs were joined, two rows describe the machine again.
        if (!value && columns_.fps && lower(cell(0)) == "os") {
            after_system_header_ = true;
            return;
        }
        if (!value && !is_missing(text)) {
            // Logs that were joined repeat their header.
            if (std::optional<LogColumns> again = find_columns(row)) {
                columns_ = *again;
                unit_ms_.reset();
                return;
            }
            fail("line {}: the frame time '{}' is not a number", line, text.substr(0, 40));
        }
        Program& program = program_of(cell(columns_.application));
        if (!value || *value <= 0) {
            ++program.skipped_rows;
            return;
        }
        const double ms = *value * unit_in_ms(*value);
        program.total_ms += ms;
        if (program.total_ms > max_frame_ms) {
            fail("line {}: with a frame of {:g} ms the log is over the limit of 24 hours", line, ms);
        }
        if (++rows_ > limits::max_log_frames) {
            fail("line {}: over the limit of {} frames", line, with_commas(limits::max_log_frames));
        }
        LoggedFrame frame{.length = std::max(from_milliseconds(ms), 1ns), .line = line};
        frame.since_last_display = display_interval(program, frame.length);
        if (const auto error = number(columns_.animation_error); error && std::abs(*error) < max_frame_ms) {
            frame.own_error_ms = static_cast<float>(*error);
        }
        if (const std::optional<double> elapsed = number(columns_.elapsed)) {
            first_elapsed_ms_ = first_elapsed_ms_.value_or(*elapsed / 1e6 - ms);
            last_elapsed_ms_ = *elapsed / 1e6;
        }
        program.frames.push_back(frame);
    }

    FrameLog finish(const std::string& process) {
        FrameLog log;
        log.format = columns_.format;
        for (const auto& [key, program] : programs_) {
            if (!program.frames.empty()) {
                log.programs.push_back({program.name, program.frames.size()});
            }
        }
        std::stable_sort(log.programs.begin(), log.programs.end(),
                         [](const auto& a, const auto& b) { return a.frames > b.frames; });
        if (log.programs.empty()) {
            fail("has no frames: no row under the header has a frame time above zero");
        }
        Program& chosen = programs_.at(lower(choose(log, process)));
        log.process = chosen.name;
        log.frames = std::move(chosen.frames);
        log.skipped_rows = chosen.skipped_rows + (chosen.name.empty() ? 0 : programs_[""].skipped_rows);
        log.has_display_times = (columns_.since_last_display || columns_.on_screen) &&
                                std::any_of(log.frames.begin(), log.frames.end(),
                                            [](const LoggedFrame& frame) { return frame.since_last_display > 0ns; });
        log.sampled = first_elapsed_ms_ && last_elapsed_ms_ - *first_elapsed_ms_ > 1.25 * chosen.total_ms;
        if (log.sampled) {
            log.notes.emplace_back("the rows are samples, not frames, so stutters between them are missing; "
                                   "set MangoHud's log_interval to 0 to log every frame");
        }
        return log;
    }

private:
    struct Program {
        std::string name;
        std::vector<LoggedFrame> frames{};
        std::size_t skipped_rows = 0;
        double total_ms = 0;
        Duration last_on_screen{};
    };

    [[nodiscard]] std::string_view cell(LogColumns::Column column) const {
        return column && *column < cells_.size() ? cells_[*column] : "";
    }

    [[nodiscard]] std::optional<double> number(LogColumns::Column column) const {
        return column ? parse_cell(cell(column)) : std::nullopt;
    }

    [[nodiscard]] Duration interval(LogColumns::Column column) const {
        return from_milliseconds(std::clamp(number(column).value_or(0), 0.0, max_frame_ms));
    }

    Program& program_of(std::string_view name) {
        if (last_program_ == nullptr || last_program_->name != name) {
            last_program_ = &programs_.try_emplace(lower(name), Program{std::string(name)}).first->second;
        }
        return *last_program_;
    }

    /// Old MangoHud writes microseconds and new MangoHud milliseconds: fps times frame time is a million or a thousand.
    double unit_in_ms(double frame_time) {
        if (const std::optional<double> fps = number(columns_.fps); fps && *fps > 0 && !unit_ms_) {
            unit_ms_ = *fps * frame_time > 30'000 ? 0.001 : 1;
        }
        // Until a row tells, a frame is more likely to last over 500 microseconds than over half a second.
        return unit_ms_.value_or(columns_.fps && frame_time > 500 ? 0.001 : 1);
    }

    Duration display_interval(Program& program, Duration length) const {
        const std::string dropped = lower(cell(columns_.dropped));
        if (dropped == "1" || dropped == "true") {
            return {};
        }
        if (columns_.since_last_display) {
            return interval(columns_.since_last_display);
        }
        if (columns_.on_screen) {
            const Duration on_screen = interval(columns_.on_screen);
            return on_screen == 0ns ? 0ns : std::exchange(program.last_on_screen, on_screen);
        }
        return length;
    }

    static std::string choose(FrameLog& log, const std::string& process) {
        std::vector<std::string> listed;
        for (const FrameLog::Program& program : log.programs) {
            listed.push_back(fmt::format("{} ({} frames)", program.name.empty() ? "one unnamed program" : program.name,
                                         program.frames));
        }
        const std::string wanted = lower(process);
        for (const FrameLog::Program& program : log.programs) {
            const std::string key = lower(program.name);
            if (wanted.empty() ? !is_compositor(key) : key == wanted || key == wanted + ".exe") {
                if (wanted.empty() && listed.size() > 1) {
                    log.notes.push_back(fmt::format("the log holds {}; took {}, the busiest that is not the compositor "
                                                    "(--process NAME takes another)",
                                                    join(listed, ", "), program.name));
                }
                return program.name;
            }
        }
        if (!wanted.empty()) {
            fail("--process {}: the log holds only {}", process, join(listed, ", "));
        }
        return log.programs.front().name;
    }

    LogColumns columns_;
    std::vector<std::string_view> cells_;
    std::map<std::string, Program> programs_;
    Program* last_program_ = nullptr;
    std::size_t rows_ = 0;
    bool after_system_header_ = false;
    std::optional<double> unit_ms_;
    std::optional<double> first_elapsed_ms_;
    double last_elapsed_ms_ = 0;
};

/// The first rows of a log, up to and including its header if it has one.
struct Opening {
    std::optional<LogColumns> columns;
    std::vector<std::string> rows;
};

Opening read_opening(LineReader& lines) {
    Opening opening;
    for (std::string_view row; !opening.columns && lines.line_number() < max_title_rows && lines.next(row);) {
        opening.columns = looks_like_comment(row) ? std::nullopt : find_columns(row);
        opening.rows.emplace_back(row);
    }
    return opening;
}

/// Starts a bare column at the first row that is one number; the rows above are titles.
LogBuilder start_bare_column(const std::vector<std::string>& rows) {
    const auto first =
        std::find_if(rows.begin(), rows.end(), [](const std::string& row) { return parse_cell(lone_cell(row)); });
    if (std::all_of(rows.begin(), rows.end(), is_blank)) {
        fail("is empty");
    }
    // "1,16" under "frame,cost" is two columns, not a decimal comma.
    const bool under_table_header =
        first != rows.begin() && first != rows.end() && lone_cell(*first).find(',') != std::string::npos &&
        first->find_first_of(";\"") == std::string::npos && split(*std::prev(first), ',').size() == 2 &&
        std::prev(first)->find(", ") == std::string::npos;
    if (first == rows.end() || under_table_header) {
        fail("has no frame-time column: looked for {}, or a bare column of milliseconds", frame_time_columns);
    }
    LogBuilder builder({.format = "column of milliseconds", .delimiter = 0});
    for (auto row = first; row != rows.end(); ++row) {
        if (!is_blank(*row)) {
            builder.add_row(*row, static_cast<std::uint32_t>(row - rows.begin() + 1));
        }
    }
    return builder;
}

} // namespace

FrameLog parse_frame_log(const ByteSource& source, const std::string& process) {
    LineReader lines(source);
    const Opening opening = read_opening(lines);
    LogBuilder builder = opening.columns ? LogBuilder(*opening.columns) : start_bare_column(opening.rows);
    for (std::string_view row; lines.next(row);) {
        if (!is_blank(row)) {
            builder.add_row(row, lines.line_number());
        }
    }
    return builder.finish(process);
}

FrameLog read_frame_log(const Path& path, const std::string& process, Progress& progress) {
    return about(path.string(), [&] {
        const Descriptor file = open_for_reading(path);
        std::error_code unknown_size;
        const auto size = static_cast<double>(std::max<std::uintmax_t>(file_size(path, unknown_size), 1));
        double done = 0;
        const auto source = [&](std::span<std::byte> buffer) {
            progress.report("Reading the log", done / size);
            done += static_cast<double>(buffer.size());
            return file.read(buffer);
        };
        return parse_frame_log(source, process);
    });
}

} // namespace framelab
