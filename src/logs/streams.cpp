#include "logs/streams.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace framelab {
namespace {

constexpr double max_ms = limits::max_seconds * 1000;

Duration time_in(const Column& column, const Cells& row) {
    return column ? from_milliseconds(std::clamp(column.milliseconds(row).value_or(0), 0.0, max_ms)) : 0ns;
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
    std::vector<std::string> parts;
    for (const FrameLog::Stream& stream : streams.first(std::min(streams.size(), listed))) {
        parts.push_back(stream.describe());
    }
    return join(parts, "; ") +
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
bool Streams::note_display(Stream& stream, const TableLayout& layout, const Cells& row) {
    const std::string dropped = lower(layout.dropped.text(row));
    const Duration time = time_in(layout.since_last_display ? layout.since_last_display : layout.on_screen, row);
    if (dropped == "1" || dropped == "true") {
        return false;
    }
    if (time > 0ns) {
        const Duration gap = layout.since_last_display ? time : std::exchange(stream.last_on_screen, time);
        stream.gathered.since_last_display = std::min<Duration>(stream.gathered.since_last_display + gap, 24h);
        stream.gathered.longest_gap = std::max(stream.gathered.longest_gap, gap);
    }
    return time > 0ns || !dropped.empty() || !(layout.since_last_display || layout.on_screen);
}

void Streams::add(const TableLayout& layout, const Cells& row, std::uint32_t line) {
    const std::optional<double> number = layout.frame_time.number(row);
    if (!number && !is_missing(layout.frame_time.text(row))) {
        fail("line {}: the frame time '{}' is not a number", line, layout.frame_time.text(row).substr(0, 40));
    }
    if (format_.empty()) {
        format_ = layout.format;
        advice_on_samples_ = layout.advice_on_samples;
        has_samples_ = static_cast<bool>(layout.sample_span);
        is_running_total_ = layout.is_vague && layout.is_running_total;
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
    if (in_milliseconds(stream.total + stream.gathered.length) + ms > max_ms) {
        fail("line {}: with a frame of {:g} ms the log is over the limit of 24 hours", line, ms);
    }
    const Duration span = layout.sample_span ? layout.sample_span(row) : 0ns;
    if (is_generated(layout.frame_type.text(row))) {
        stream.gathered.length += from_milliseconds(std::max(ms, 0.0));
        stream.gathered.generated += note_display(stream, layout, row) ? 1 : 0;
        return;
    }
    if (!(ms > 0)) {
        ++stream.skipped_rows;
        return;
    }

    const bool shown = note_display(stream, layout, row);
    const Duration step = time_in(layout.step, row);
    const Duration own_length = std::max(from_milliseconds(ms), 1ns);
    const Duration of_generated = std::exchange(stream.gathered.length, {});
    LoggedFrame frame = shown ? std::exchange(stream.gathered, {}) : LoggedFrame{.shown = false};
    frame.length = of_generated > 0ns && step > 0ns ? step : own_length + of_generated;
    frame.step = step > 0ns ? step : frame.length;
    frame.cpu = time_in(layout.cpu_busy, row);
    frame.gpu = time_in(layout.gpu_busy, row);
    frame.in_present = time_in(layout.in_present, row);
    frame.line = line;
    if (const auto error = layout.animation_error.milliseconds(row); error && std::abs(*error) < max_ms) {
        frame.own_error_ms = static_cast<float>(*error);
    }
    if (const std::optional<double> elapsed = layout.elapsed.milliseconds(row)) {
        first_elapsed_ms_ = first_elapsed_ms_.value_or(*elapsed - ms);
        last_elapsed_ms_ = *elapsed;
    }
    if (!layout.sample_span) {
        add_frame(stream, frame);
        return;
    }
    // A sample stands for as many frames as its rate puts in its time.
    for (stream.unspent += span; 2 * stream.unspent > frame.length; stream.unspent -= frame.length) {
        add_frame(stream, frame);
    }
}

void Streams::add_frame(Stream& stream, const LoggedFrame& frame) {
    if (++frames_ > limits::max_log_frames) {
        fail("line {}: over the limit of {} frames", frame.line, with_commas(limits::max_log_frames));
    }
    ++stream.frames;
    stream.total += std::max(frame.length, frame.step);
    if (keeps_ == Keeps::frames) {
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
    for (const Stream* stream : all) {
        log.streams.push_back(static_cast<const FrameLog::Stream&>(*stream));
    }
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

    log.format = format_;
    log.process = chosen.name;
    log.frames = std::move(chosen.kept);
    const std::vector<Stream>& unnamed = by_process_[{}];
    log.skipped_rows = chosen.skipped_rows + (unnamed.empty() || &unnamed[0] == &chosen ? 0 : unnamed[0].skipped_rows);
    const auto has = [&](Duration LoggedFrame::*time) {
        return std::any_of(log.frames.begin(), log.frames.end(),
                           [&](const LoggedFrame& frame) { return frame.*time > 0ns; });
    };
    log.has_display_times = has(&LoggedFrame::since_last_display);
    log.has_cpu = has(&LoggedFrame::cpu);
    log.has_gpu = has(&LoggedFrame::gpu);
    log.sampled = has_samples_ ||
                  (first_elapsed_ms_ && last_elapsed_ms_ - *first_elapsed_ms_ > 1.25 * in_milliseconds(chosen.total));
    if (log.sampled) {
        log.notes.push_back("the rows are samples, not frames, so stutters between them are missing; " +
                            advice_on_samples_);
    }
    if (is_running_total_) {
        log.notes.emplace_back("the values only rise, so they are taken as the times at which frames came");
    }
    return log;
}

} // namespace framelab
