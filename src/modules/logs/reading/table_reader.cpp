// Finding a table's header, and handing its rows on.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "modules/logs/reading/streams.hpp"

#include <algorithm>
#include <deque>

namespace framelab::logs {
namespace {

constexpr std::size_t max_title_rows = 200;
constexpr std::size_t rows_to_judge_by = 64;
constexpr std::array delimiters{',', ';', '\t', '|'};

bool looks_like_comment(std::string_view row) {
    return trim(row).starts_with('#') || row.starts_with("//");
}

std::optional<TableLayout> recognise(const Header& header) {
    for (const auto format : {formats::afterburner, formats::unreal, formats::presentmon, formats::mangohud,
                              formats::plain_table, formats::fraps}) {
        if (std::optional<TableLayout> layout = format(header)) {
            return layout;
        }
    }
    return std::nullopt;
}

/// A row that may be a header, and the first rows under it, split at one delimiter.
struct Excerpt {
    Excerpt(std::string_view top, const std::deque<std::string>& lines, std::size_t first, char delimiter) {
        split_cells(top, delimiter, names, rewritten.emplace_back());
        for (std::size_t i = first; names.size() > 1 && i < std::min(lines.size(), first + rows_to_judge_by); ++i) {
            if (!lone_cell(lines[i]).empty() && !looks_like_comment(lines[i])) {
                split_cells(lines[i], delimiter, rows.emplace_back(), rewritten.emplace_back());
            }
        }
    }

    /// Whether a word stands over a number in some column.
    [[nodiscard]] bool has_header() const {
        for (std::size_t i = 0; i < names.size() && !rows.empty() && rows[0].size() >= names.size(); ++i) {
            if (!is_missing(names[i]) && !parse_cell(names[i]) && parse_cell(rows[0][i])) {
                return true;
            }
        }
        return false;
    }

    /// Whether a column has a number in the first row of values and in most others, as a line of a summary does not.
    [[nodiscard]] bool has_numbers_in(Column column) const {
        const auto is_number = [&](const Cells& row) { return row.size() >= names.size() && column.number(row); };
        return is_number(has_header() ? rows[0] : names) &&
               2 * std::ranges::count_if(rows, is_number) >= std::ssize(rows);
    }

    Cells names;
    std::vector<Cells> rows;
    std::deque<std::deque<std::string>> rewritten;
};

class TableReader {
public:
    TableReader(TextStream& text, const LogChoice& choice) : text_(text), choice_(choice) {}

    void read(Streams& streams) {
        for (std::string row; ahead_.size() < max_title_rows + rows_to_judge_by && text_.next_line(row);) {
            ahead_.push_back(row);
        }
        if (!find_header() && !find_unknown_table()) {
            find_bare_column();
        }
        settle_layout();
        for (std::string row; next_line(row);) {
            const std::uint32_t line = line_;
            if (!lone_cell(row).empty() && split_record(row) && is_frame(row)) {
                streams.add(layout_, cells_, line);
            }
        }
    }

private:
    bool next_line(std::string& row) {
        ++line_;
        if (ahead_.empty()) {
            return text_.next_line(row);
        }
        row = std::move(ahead_.front());
        ahead_.pop_front();
        return true;
    }

    void pass_over(std::size_t rows) {
        ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(rows));
        line_ += static_cast<std::uint32_t>(rows);
    }

    /// A quoted cell may go on in the next lines. False for a row that its format sets aside.
    bool split_record(std::string& row) {
        constexpr std::uint32_t max_lines = 100;
        const std::uint32_t first = line_;
        for (std::string more; !split_cells(row, delimiter_, cells_, rewritten_);) {
            const bool has_more = next_line(more);
            if (!has_more && line_ == first + 1) {
                break; // The last row was cut short.
            }
            if (!has_more || line_ - first > max_lines || row.size() > max_log_line) {
                fail("line {}: a quote opens here and is not closed", first);
            }
            row += ' ' + more;
        }
        return !layout_.is_aside || !layout_.is_aside(cells_);
    }

    /// Logs that were joined repeat their header, perhaps with other columns.
    bool is_frame(const std::string& row) {
        const std::string_view time = layout_.frame_time.text(cells_);
        const bool is_under_repeated_header = std::exchange(has_repeated_header_, false);
        if (parse_cell(time)) {
            return true;
        }
        if (is_missing(time)) {
            // A spreadsheet's error, such as #N/A, may begin a row.
            return !time.empty() || !looks_like_comment(row);
        }
        const TableLayout before = layout_;
        if (looks_like_comment(row) || !(row == header_row_ || take_header(row, 0))) {
            // HWiNFO ends with its header again, and a row that names each sensor.
            return !looks_like_comment(row) && !is_under_repeated_header;
        }
        has_repeated_header_ = true;
        if (layout_.is_vague) {
            layout_.is_running_total = before.is_running_total;
        }
        return false;
    }

    /// `next` is the place in `ahead_` of the row under it.
    bool take_header(const std::string& row, std::size_t next) {
        for (const char delimiter : delimiters) {
            const Excerpt table(row, ahead_, next, delimiter);
            const Header header(table.names, table.rows, capframex_titles_);
            // A name that is a number could as well be a value.
            const Column named =
                !parse_cell(choice_.column) || table.has_header() ? header.find({choice_.column}) : Column();
            if (table.names.size() > 1 && take(named                    ? table_of(header, named)
                                               : choice_.column.empty() ? recognise(header)
                                                                        : std::nullopt,
                                               row, delimiter)) {
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] static TableLayout table_of(const Header& header, Column frame_time) {
        TableLayout layout = formats::with_known_columns(header, "table of frame times", frame_time);
        layout.step = {};
        layout.clock = layout.clock.index == frame_time.index ? Column() : layout.clock;
        layout.is_vague = true;
        return layout;
    }

    bool take(std::optional<TableLayout> layout, const std::string& header_row, char delimiter) {
        if (!layout) {
            return false;
        }
        layout_ = std::move(*layout);
        if (layout_.frame_time.unit == Unit::unstated && choice_.unit != Unit::unstated) {
            layout_.frame_time.unit = choice_.unit;
            layout_.length_ms = {};
        }
        header_row_ = header_row;
        delimiter_ = delimiter;
        return true;
    }

    bool find_header() {
        for (std::size_t i = 0; i < std::min(ahead_.size(), max_title_rows); ++i) {
            capframex_titles_ = capframex_titles_ || lower(lone_cell(ahead_[i])).starts_with("//gamename");
            if (!looks_like_comment(ahead_[i]) && take_header(ahead_[i], i + 1)) {
                pass_over(i + 1);
                return true;
            }
        }
        return false;
    }

    /// With no known name, it takes the column of the number that was given, or the only one that holds times.
    bool find_unknown_table() {
        const double place = parse_cell(choice_.column).value_or(0);
        for (std::size_t i = 0; i < std::min(ahead_.size(), max_title_rows); ++i) {
            // The comma comes last, since beside another delimiter it is a decimal one.
            for (const char delimiter : {';', '\t', '|', ','}) {
                const Excerpt table(ahead_[i], ahead_, i + 1, delimiter);
                const Header header(table.has_header() ? table.names : Cells(table.names.size()), table.rows);
                std::vector<Column> found = choice_.column.empty() ? durations_in(header) : std::vector<Column>();
                if (place >= 1 && place <= static_cast<double>(table.names.size()) && place == std::floor(place)) {
                    found = {header.at(static_cast<std::size_t>(place) - 1)};
                } else if (choice_.column.empty() && found.empty() && clock_in(header).unit != Unit::unstated) {
                    found = {clock_in(header)};
                }
                std::erase_if(found, [&](Column column) { return !table.has_numbers_in(column); });
                // "16,5" under "Frame time, ms" is a decimal comma under a title.
                const bool is_title = delimiter == ',' && place == 0 && table.names.size() == 2 &&
                                      ahead_[i].find(", ") != std::string::npos && i + 1 < ahead_.size() &&
                                      ahead_[i + 1].find(", ") == std::string::npos;
                if (found.empty() || table.names.size() < 2 || looks_like_comment(ahead_[i]) || is_title) {
                    continue;
                }
                if (found.size() > 1) {
                    const auto name_of = [&](Column each) { return header.names()[each.index].typed.substr(0, 60); };
                    fail("has several columns of times: {}; take the frame's own with --column NAME",
                         join(mapped(found, name_of), ", "));
                }
                take(table_of(header, found[0]), ahead_[i], delimiter);
                pass_over(table.has_header() ? i + 1 : i);
                return true;
            }
        }
        return false;
    }

    /// It starts at the first row that is one number. Those above are titles, and the last of them may give a unit.
    void find_bare_column() {
        const auto is_blank = [](const std::string& row) { return lone_cell(row).empty(); };
        if (std::all_of(ahead_.begin(), ahead_.end(), is_blank) && ahead_.size() < max_title_rows) {
            fail("is empty");
        }
        const auto end = ahead_.begin() + static_cast<std::ptrdiff_t>(std::min(ahead_.size(), max_title_rows));
        const auto first =
            std::find_if(ahead_.begin(), end, [](const std::string& row) { return parse_cell(lone_cell(row)); });
        const auto title = std::find_if_not(std::reverse_iterator(first), ahead_.rend(), is_blank);
        const std::string name(title == ahead_.rend() ? "" : lone_cell(*title));
        const Header header({name});
        if (!choice_.column.empty() && choice_.column != "1" && !header.find({choice_.column})) {
            fail("--column {}: no header in its first {} rows has that name{}", choice_.column, max_title_rows,
                 columns_found());
        }
        // "1,16" under "frame,cost" is two columns, not a decimal comma.
        const bool is_table = first != end && lone_cell(*first).find(',') != std::string::npos &&
                              first->find_first_of(";\"") == std::string::npos && split(name, ',').size() == 2 &&
                              name.find(", ") == std::string::npos;
        if (first == end || is_table) {
            fail("has no frame-time column, such as MsBetweenPresents, FrameTime or frame_ms, in its first {} rows{}; "
                 "--column NAME and --unit s|ms|us|ns|fps open any table",
                 max_title_rows, columns_found());
        }
        layout_ = {.format = "column of milliseconds", .frame_time = header.at(0), .is_vague = true};
        layout_.frame_time.unit = header.at(0).unit == Unit::unstated ? choice_.unit : header.at(0).unit;
        if (layout_.frame_time.unit != Unit::unstated && layout_.frame_time.unit != Unit::ms) {
            layout_.format =
                fmt::format("column of {}", unit_names.at(static_cast<std::size_t>(layout_.frame_time.unit)));
        }
        pass_over(first - ahead_.begin());
    }

    /// For a refusal: the cells of the row that has the most words.
    [[nodiscard]] std::string columns_found() const {
        constexpr std::size_t most_listed = 30;
        std::vector<std::string> best;
        for (const std::string& row : ahead_) {
            for (const char delimiter : delimiters) {
                Cells cells;
                std::deque<std::string> rewritten;
                split_cells(row, delimiter, cells, rewritten);
                std::erase_if(cells, [](std::string_view cell) {
                    return is_missing(cell) || cell.size() > 60 || (cell[0] >= '0' && cell[0] <= '9') ||
                           parse_cell(cell);
                });
                best = cells.size() > best.size() ? std::vector<std::string>(cells.begin(), cells.end()) : best;
            }
        }
        if (best.size() > most_listed) {
            best[most_listed - 1] = fmt::format("and {} more", best.size() - most_listed + 1);
            best.resize(most_listed);
        }
        return best.empty() ? "" : "; its columns are " + join(best, ", ");
    }

    void settle_layout() {
        if (!layout_.is_vague) {
            return;
        }
        std::vector<double> values;
        for (const std::string& row : ahead_) {
            split_cells(row, delimiter_, cells_, rewritten_);
            if (const std::optional<double> value = layout_.frame_time.number(cells_)) {
                values.push_back(*value);
            }
        }
        formats::settle_vague(layout_, values);
    }

    TextStream& text_;
    const LogChoice& choice_;
    std::deque<std::string> ahead_;
    std::uint32_t line_ = 0;
    TableLayout layout_;
    std::string header_row_;
    char delimiter_ = 0;
    Cells cells_;
    std::deque<std::string> rewritten_;
    bool capframex_titles_ = false;
    bool has_repeated_header_ = false; ///< in the row before
};

} // namespace

void read_table(TextStream& text, const LogChoice& choice, Streams& streams) {
    TableReader(text, choice).read(streams);
}

} // namespace framelab::logs
