#include "modules/logs/frame_log.hpp"

#include "engine/core/error.hpp"
#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"
#include "modules/logs/presentation.hpp"
#include "modules/logs/reading/streams.hpp"

#include <algorithm>

namespace framelab::logs {
namespace {

bool begins_as_json(std::string_view text) {
    text = trim(without_byte_order_mark(text));
    return text.starts_with('{') && trim(text.substr(1)).starts_with('"');
}

void read_into(Streams& streams, const ByteSource& source, const LogChoice& choice) {
    TextStream text(source);
    if (begins_as_json(text.ahead())) {
        formats::read_capframex(text, streams);
    } else {
        read_table(text, choice, streams);
    }
}

std::pair<Duration, Duration> parse_range(const std::string& range) {
    const std::vector<std::string> ends = split(range, ':');
    const auto end = [&](std::size_t index, double otherwise) {
        const std::optional<double> seconds = trim(ends[index]).empty() ? otherwise : parse_number(trim(ends[index]));
        return seconds && *seconds >= 0 ? from_seconds(std::min(*seconds, limits::max_run_seconds)) : -1ns;
    };
    if (ends.size() != 2 || end(0, 0) < 0ns || end(1, limits::max_run_seconds) <= end(0, 0)) {
        fail("--range {}: is not FROM:TO in seconds, with FROM before TO", range);
    }
    return {end(0, 0), end(1, limits::max_run_seconds)};
}

/// Keeps the frames that begin in the range.
void cut_to_range(FrameLog& log, const std::string& range) {
    Duration from{};
    Duration to{};
    std::tie(from, to) = parse_range(range);
    Duration time{};
    std::ptrdiff_t cut_before = 0;
    std::erase_if(log.frames, [&](const LoggedFrame& frame) {
        const Duration start = std::exchange(time, time + frame.length);
        log.start = start < from ? time : log.start;
        cut_before += start < from ? 1 : 0;
        return start < from || start >= to;
    });
    if (log.frames.empty()) {
        fail("--range {}: no frame begins in it; the log lasts {:.3f} s", range, in_seconds(time));
    }
    for (TimeColumn& column : log.time_columns) {
        column.ms.erase(column.ms.begin(), column.ms.begin() + cut_before);
        column.ms.resize(log.frames.size());
    }
    if (to > time && !range.ends_with(':')) {
        log.notes.push_back(fmt::format("--range {} goes past the log's end at {:.3f} s", range, in_seconds(time)));
    }
}

/// Whether a file has so many lines that its frames should be counted before memory is taken for them.
bool may_pass_limit(const ByteSource& source) {
    std::vector<std::byte> block(1 << 20);
    std::size_t lines = 0;
    for (std::size_t size = source(block); size > 0; size = source(block)) {
        lines += std::count(block.begin(), block.begin() + static_cast<std::ptrdiff_t>(size), std::byte{'\n'});
    }
    return lines >= max_log_frames;
}

} // namespace

FrameLog parse_frame_log(const ByteSource& source, const LogChoice& choice) {
    Streams streams;
    read_into(streams, source, choice);
    FrameLog log = streams.take(choice.process);
    if (!choice.range.empty()) {
        log.refresh = Presentation(log, gaps_of(log), usual_frame(log.frames), std::nullopt).refresh;
        cut_to_range(log, choice.range);
    }
    return log;
}

FrameLog read_frame_log(const Path& path, const LogChoice& choice, Progress& progress) {
    std::error_code unknown_size;
    const bool is_piped = path == "-";
    const std::uintmax_t size = !is_piped && is_regular_file(path, unknown_size) ? file_size(path, unknown_size) : 0;
    const auto from_start = [&]() -> ByteSource {
        return [&, file = std::make_shared<Descriptor>(is_piped ? standard_input() : open_for_reading(path)),
                done = 0.0](std::span<std::byte> buffer) mutable {
            progress.report("Reading the log", done / std::max(static_cast<double>(size), 1.0));
            done += static_cast<double>(buffer.size());
            return file->read(buffer);
        };
    };
    return with_context(is_piped ? "standard input" : path.string(), [&] {
        if (size > 2 * max_log_frames && may_pass_limit(from_start())) {
            Streams counted(Streams::Keeps::nothing);
            read_into(counted, from_start(), choice);
        }
        return parse_frame_log(from_start(), choice);
    });
}

} // namespace framelab::logs
