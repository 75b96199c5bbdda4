#include "modules/logs/reading/streams.hpp"

#include "engine/core/error.hpp"
#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace framelab::logs {
namespace {

constexpr double max_ms = limits::max_seconds * 1000;

Duration time_in(const Column& column, const Cells& row) {
    const double ms = column ? column.milliseconds(row).value_or(0) : 0;
    return ms > 0 && ms <= max_ms ? from_milliseconds(ms) : 0ns;
}

template <typename Small>
Small count_in(const Column& column, const Cells& row, double otherwise = 0) {
    return static_cast<Small>(
        std::clamp(column ? column.number(row).value_or(otherwise) : otherwise, otherwise, 100.0));
}

bool is_set(const Column& column, const Cells& row) {
    return column.text(row) == "1" || lower(column.text(row)) == "true";
}

void read_work(LoggedFrame& frame, const TableLayout& layout, const Cells& row) {
    frame.cpu = time_in(layout.cpu_busy, row);
    for (std::size_t i = 0; i < layout.threads_busy.size(); ++i) {
        if (const Duration busy = time_in(layout.threads_busy[i], row); busy > frame.cpu) {
            frame.cpu = busy;
            frame.thread = static_cast<CpuThread>(i + 1);
        }
    }
    for (const Column& column : layout.pso_misses) {
        frame.pso_misses = std::max(frame.pso_misses, count_in<std::uint8_t>(column, row));
    }
    frame.gpu = time_in(layout.gpu_busy, row);
    frame.gpu_percent = count_in<std::uint8_t>(layout.gpu_percent, row);
    frame.in_present = time_in(layout.in_present, row);
    frame.render_ms = static_cast<float>(in_milliseconds(time_in(layout.until_rendered, row)));
}

/// Without a busy time, a frame's CPU work is taken to start when the Present call of the one `before` returned.
Duration latency_of(const LoggedFrame& frame, const LoggedFrame& before, const TableLayout& layout, const Cells& row) {
    const Duration until_displayed = time_in(layout.until_displayed, row);
    if (layout.latency || until_displayed == 0ns) {
        return time_in(layout.latency, row);
    }
    return until_displayed + (layout.cpu_busy ? frame.cpu : std::max(frame.length - before.in_present, 0ns));
}

/// A sample stands for as many frames as its rate puts in its time.
std::vector<LoggedFrame> frames_of_samples(const std::vector<LoggedFrame>& samples,
                                           const std::vector<Duration>& spans) {
    double count = 0;
    double ms = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        count += samples[i].is_freeze ? 1 : in_seconds(spans[i]) / in_seconds(samples[i].length);
        ms += in_milliseconds(spans[i]);
    }
    if (count > max_log_frames || ms > max_ms) {
        fail("its samples stand for more than the limit of {} frames, or of 24 hours", with_commas(max_log_frames));
    }
    std::vector<LoggedFrame> frames;
    frames.reserve(static_cast<std::size_t>(count) + 1);
    Duration unspent{};
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (samples[i].is_freeze) {
            if (frames.empty() || !frames.back().is_freeze) {
                frames.emplace_back(samples[i]).length = {};
            }
            frames.back().step = frames.back().length += std::max(spans[i], 1ns);
            continue;
        }
        for (unspent += spans[i]; 2 * unspent > samples[i].length; unspent -= samples[i].length) {
            frames.push_back(samples[i]);
            frames.back().step = samples[i].length;
        }
    }
    return frames.empty() ? samples : frames;
}

bool is_compositor(const std::string& name) {
    return name == "dwm.exe" || name == "dwm" || name == "gamescope";
}

bool is_generated(std::string_view frame_type) {
    if (frame_type.empty() || frame_type == "Application") {
        return false;
    }
    const std::string type = lower(frame_type);
    return !is_missing(type) && type != "application" && type != "notset" && type != "unspecified" && type != "unknown";
}

/// PresentMon writes 0x0 where it has lost track of the chain.
bool is_no_chain(std::string_view chain) {
    return chain.find_first_not_of("0xX") == std::string_view::npos;
}

std::string list_of(std::span<const FrameLog::Stream> streams) {
    constexpr std::size_t listed = 6;
    return join(mapped(streams.first(std::min(streams.size(), listed)), &FrameLog::Stream::describe), "; ") +
           (streams.size() > listed ? fmt::format("; and {} more", with_commas(streams.size() - listed)) : "");
}

} // namespace

std::string FrameLog::Stream::describe() const {
    return fmt::format("{:.80}{}{:.20}{}{:.20} ({})", name.empty() ? "one unnamed program" : name,
                       id.empty() ? "" : ", id ", id, swap_chain.empty() ? "" : ", chain ", swap_chain,
                       counted(frames, "frame"));
}

Streams::Stream& Streams::stream_of(const TableLayout& layout, const Cells& row) {
    constexpr std::size_t max_chains = 1000;
    const std::string_view name = layout.application.text(row);
    const std::string_view id = layout.process_id.text(row);
    const std::string_view chain = is_no_chain(layout.swap_chain.text(row)) ? "" : layout.swap_chain.text(row);
    if (last_ != nullptr && last_->name == name && last_->id == id && last_->swap_chain == chain) {
        return *last_;
    }
    std::vector<Stream>& chains = by_process_[{lower(name), std::string(id)}];
    auto found = chain.empty()
                     ? std::max_element(chains.begin(), chains.end(),
                                        [](const Stream& a, const Stream& b) { return a.frames < b.frames; })
                     : std::find_if(chains.begin(), chains.end(), [&, key = lower(chain)](const Stream& each) {
                           return each.swap_chain.empty() || lower(each.swap_chain) == key;
                       });
    if (found == chains.end()) {
        if (chains.size() == max_chains) {
            fail("one process has more than the limit of {} swap chains", max_chains);
        }
        found = chains.insert(chains.end(), Stream{{std::string(name), std::string(id)}});
    }
    found->swap_chain = found->swap_chain.empty() ? chain : found->swap_chain;
    return *(last_ = &*found);
}

/// Whether the row's frame was shown.
bool Streams::note_display(Stream& stream, const TableLayout& layout, const Cells& row, std::uint32_t line) {
    const Column& gap_column = layout.since_last_display ? layout.since_last_display : layout.on_screen;
    const double ms = gap_column.milliseconds(row).value_or(0);
    // PresentMon 2 puts a gap on some rows that were dropped, and none on some that were shown.
    const bool says_shown = layout.until_displayed ? layout.until_displayed.number(row).value_or(0) != 0 : ms != 0;
    const bool says_nothing = ms == 0 && (!layout.dropped.text(row).empty() || !gap_column);
    if (is_set(layout.dropped, row) || !(says_shown || says_nothing)) {
        stream.says_dropped = stream.says_dropped || is_set(layout.dropped, row);
        return false;
    }
    // A frame may be logged as shown before an earlier one. The next gap then counts from the latest time so far.
    const Duration until = time_in(layout.until_displayed, row);
    const Duration latest = stream.ahead - stream.since_shown;
    const bool overtakes = until > 0ns && until < latest && !(ms > 0 && ms < max_ms);
    const Duration counted_twice = std::exchange(stream.overtaken, overtakes ? latest - until : 0ns);
    stream.ahead = overtakes ? latest : until;
    // FrameView's subtraction wraps around when a frame overtakes the one before it.
    if (ms < 0 ||
        ms > in_milliseconds(stream.since_shown + (layout.since_last_display && stream.frames > 0 ? 1min : 1h))) {
        stream.impossible_gaps.push_back(line);
        stream.gathered.gap_left_out = true;
        stream.last_on_screen = {};
    } else if (ms > 0) {
        const Duration time = std::max(from_milliseconds(ms) - counted_twice, 0ns);
        const Duration gap = layout.since_last_display ? time : std::exchange(stream.last_on_screen, time);
        stream.gathered.since_last_display = std::min<Duration>(stream.gathered.since_last_display + gap, 24h);
        stream.gathered.longest_gap = std::max(stream.gathered.longest_gap, gap);
    }
    return true;
}

std::uint8_t Streams::mode_of(std::string_view name) {
    constexpr std::size_t most = 32;
    auto found = std::find(modes_.begin(), modes_.end(), name);
    if (found == modes_.end()) {
        found = std::find_if(modes_.begin(), modes_.end(),
                             [key = lower(name)](const std::string& known) { return lower(known) == key; });
    }
    const auto index = static_cast<std::size_t>(found - modes_.begin());
    if (index == most ||
        (index == modes_.size() && (is_missing(name) || lower(name) == "other" || lower(name) == "unknown"))) {
        return 0;
    }
    if (index == modes_.size()) {
        modes_.emplace_back(name);
    }
    return static_cast<std::uint8_t>(index);
}

void Streams::add(const TableLayout& layout, const Cells& row, std::uint32_t line) {
    const std::optional<double> number = layout.frame_time.number(row);
    if (!number && !is_missing(layout.frame_time.text(row))) {
        fail("line {}: the frame time '{}' is not a number", line, layout.frame_time.text(row).substr(0, 40));
    }
    if (first_layout_.format.empty()) {
        first_layout_ = layout;
    }
    Stream& stream = stream_of(layout, row);
    double ms = !number            ? 0
                : layout.length_ms ? layout.length_ms(row, *number)
                                   : layout.frame_time.to_milliseconds(*number);
    if (layout.is_running_total && number) {
        const std::optional<double> before = std::exchange(stream.last_running_ms, ms);
        if (!before) {
            return;
        }
        ms -= *before;
    }
    if (layout.clock_starts_with_game && stream.frames + stream.skipped_rows == 0 &&
        ms > layout.clock.milliseconds(row).value_or(ms)) {
        stream.impossible_frame = line;
        ms = 0;
    }
    if (in_milliseconds(stream.total + stream.gathered.length) + ms > max_ms) {
        fail("line {}: with a frame of {:g} ms the log is over the limit of 24 hours", line, ms);
    }
    // Before its first frame, a game is not frozen. It has not started.
    const bool is_freeze = layout.frame_time.unit == Unit::fps && number == 0 && layout.clock && stream.frames > 0;
    const Duration own_length = ms > 0 || is_freeze ? std::max(from_milliseconds(ms), 1ns) : 0ns;
    stream.since_shown += own_length;
    if (is_generated(layout.frame_type.text(row))) {
        stream.gathered.length += own_length;
        stream.gathered.generated += note_display(stream, layout, row, line) ? 1 : 0;
        return;
    }
    if ((layout.clock || first_layout_.has_samples) && keeps_ == Keeps::frames) {
        stream.clock.add(layout.clock, row, own_length > 0ns ? own_length + stream.gathered.length : 0ns);
    }
    if (own_length == 0ns) {
        ++stream.skipped_rows;
        return;
    }

    const bool shown = note_display(stream, layout, row, line);
    const Duration step = time_in(layout.step, row);
    const Duration of_generated = std::exchange(stream.gathered.length, {});
    LoggedFrame frame = shown ? std::exchange(stream.gathered, {}) : LoggedFrame{.shown = false};
    frame.length = of_generated > 0ns && step > 0ns ? step : own_length + of_generated;
    frame.step = step > 0ns ? step : frame.length;
    frame.line = line;
    frame.is_freeze = is_freeze;
    frame.mode = mode_of(layout.present_mode.text(row));
    frame.sync_interval = count_in<std::int8_t>(layout.sync_interval, row, -1);
    frame.may_tear = is_set(layout.allows_tearing, row);
    read_work(frame, layout, row);
    if (shown) {
        stream.since_shown = {};
        frame.latency_ms = static_cast<float>(
            in_milliseconds(latency_of(frame, stream.kept.empty() ? frame : stream.kept.back(), layout, row)));
    }
    if (const auto error = layout.animation_error.milliseconds(row); error && std::abs(*error) < max_ms) {
        frame.own_error_ms = static_cast<float>(*error);
    }
    add_frame(stream, frame, layout, row);
}

void Streams::add_frame(Stream& stream, const LoggedFrame& frame, const TableLayout& layout, const Cells& row) {
    if (++frames_ > max_log_frames) {
        fail("line {}: over the limit of {} frames", frame.line, with_commas(max_log_frames));
    }
    ++stream.frames;
    stream.total += std::max(frame.length, frame.step);
    if (keeps_ == Keeps::frames) {
        for (const TimeColumn& column : layout.time_columns) {
            std::vector<float>& ms = stream.time_columns.try_emplace(column.name, column).first->second.ms;
            ms.resize(stream.kept.size());
            ms.push_back(static_cast<float>(in_milliseconds(time_in(column.source, row))));
        }
        stream.kept.push_back(frame);
    }
}

std::vector<Streams::Stream*> Streams::busiest_first() {
    std::vector<Stream*> all;
    for (auto& [process, chains] : by_process_) {
        for (Stream& stream : chains) {
            if (stream.frames > 0) {
                all.push_back(&stream);
            }
        }
    }
    std::stable_sort(all.begin(), all.end(), [](const Stream* a, const Stream* b) { return a->frames > b->frames; });
    return all;
}

FrameLog Streams::take(const std::string& wanted) {
    const std::vector<Stream*> all = busiest_first();
    if (all.empty()) {
        fail("has no frames: no row under the header has a frame time above zero");
    }
    FrameLog log;
    log.streams = mapped(all, [](const FrameLog::Stream* stream) { return *stream; });
    const auto found = std::find_if(all.begin(), all.end(), [key = lower(wanted)](const Stream* stream) {
        const std::string name = lower(stream->name);
        return key.empty()
                   ? !is_compositor(name)
                   : name == key || name == key + ".exe" || stream->id == key || lower(stream->swap_chain) == key;
    });
    if (found == all.end() && !wanted.empty()) {
        fail("--process {}: the log holds only {}", wanted, list_of(log.streams));
    }
    const auto index = found == all.end() ? 0 : found - all.begin();
    Stream& chosen = *all[index];
    std::vector<FrameLog::Stream> others = log.streams;
    others.erase(others.begin() + index);
    std::erase_if(others, [&](const FrameLog::Stream& other) {
        return !wanted.empty() && (other.name != chosen.name || wanted == chosen.swap_chain ||
                                   (wanted == chosen.id && other.id != wanted));
    });
    if (!others.empty()) {
        log.notes.push_back(fmt::format(
            "took {}, the busiest{}; --process takes another by its name, id or chain: {}", chosen.describe(),
            wanted.empty() ? " stream that is no compositor" : " of those", list_of(others)));
    }

    log.frames = std::move(chosen.kept);
    // Logs that were joined may not all have the clock.
    if (first_layout_.has_samples || chosen.clock.outruns_frames() ||
        std::ranges::any_of(log.frames, &LoggedFrame::is_freeze)) {
        const std::vector<Duration> spans = chosen.clock.spans();
        log.sampled = true;
        log.frames = spans.size() == log.frames.size() ? frames_of_samples(log.frames, spans) : log.frames;
        log.streams[index].frames = log.frames.size();
    }
    log.frames_read = log.frames.size();
    const std::vector<Stream>& unnamed = by_process_[{}];
    log.skipped_rows = chosen.skipped_rows + (unnamed.empty() || &unnamed[0] == &chosen ? 0 : unnamed[0].skipped_rows);
    describe(log, chosen);
    return log;
}

void Streams::describe(FrameLog& log, Stream& stream) const {
    log.format = first_layout_.format;
    log.process = stream.name;
    log.modes = modes_;
    const auto has = [&](Duration LoggedFrame::*time) {
        return std::any_of(log.frames.begin(), log.frames.end(),
                           [&](const LoggedFrame& frame) { return frame.*time > 0ns; });
    };
    log.has_display_times = !log.sampled && has(&LoggedFrame::since_last_display);
    if (!log.has_display_times && !stream.says_dropped) {
        std::ranges::for_each(log.frames, [](LoggedFrame& frame) { frame.shown = true; }); // They were not recorded.
    }
    for (auto& [name, column] : stream.time_columns) {
        column.ms.resize(log.frames.size());
        // One that never falls is a clock or a total.
        if (!log.sampled && !std::ranges::is_sorted(column.ms)) {
            log.time_columns.push_back(std::move(column));
        }
    }
    log.has_cpu = has(&LoggedFrame::cpu);
    log.has_gpu = has(&LoggedFrame::gpu);
    if (log.sampled) {
        log.notes.push_back("the rows are samples, not frames, so stutters between them are missing; " +
                            first_layout_.advice_on_samples);
    }
    if (first_layout_.is_vague && first_layout_.is_running_total) {
        log.notes.emplace_back("the values only rise, so they are taken as the times at which frames came");
    }
    if (const std::vector<std::uint32_t>& lines = stream.impossible_gaps; !lines.empty()) {
        log.notes.push_back(fmt::format("left out {}, {}on line {}", counted(lines.size(), "impossible display time"),
                                        lines.size() > 1 ? "the first " : "", lines[0]));
    }
    if (stream.impossible_frame > 0) {
        log.notes.push_back(fmt::format("left out line {}, whose frame is longer than the time that had elapsed",
                                        stream.impossible_frame));
    }
}

} // namespace framelab::logs
