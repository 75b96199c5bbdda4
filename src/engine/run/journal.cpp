#include "engine/run/journal.hpp"

#include <algorithm>

namespace framelab {
namespace {

/// A seek replays at most this many frames, and this much of edits, which cost far more than steps.
constexpr std::int64_t stretch_frames = 1024;
constexpr std::size_t stretch_bytes = 48 << 10;
constexpr std::size_t most_stretches = 400;

} // namespace

Journal::Journal(Run run) : run_(std::move(run)), lines_(run_.scene().plot.lines.size()) {
    add_checkpoint();
    write_entry();
}

void Journal::add_to(Footprint& footprint) const {
    std::size_t run_bytes = 0; // Most of a run is its settings.
    for (const Setting& row : run_.settings().table()) {
        run_bytes += sizeof(Value) + (row.kind == Kind::text ? run_.settings().text(row).size() : 0);
    }
    for (const auto& [start, checkpoint, frames] : stretches_) {
        footprint[checkpoint.get()] = run_bytes + checkpoint->bytes;
        footprint[frames.get()] = frames->entries.capacity() * (sizeof(Entry) + lines_ * sizeof(float));
    }
    run_.simulation().add_to(footprint);
    footprint[run_.trace()] = run_.trace() != nullptr ? run_.trace()->bytes() : 0;
}

const Journal::Entry& Journal::entry(std::int64_t frame) const {
    const Stretch& stretch = stretches_[stretch_of(frame)];
    return stretch.frames->entries[frame - stretch.first];
}

Journal::Entry& Journal::edited_entry(std::int64_t frame) {
    Stretch& stretch = stretches_[stretch_of(frame)];
    return stretch.frames.edit().entries[frame - stretch.first];
}

float Journal::plotted(std::int64_t frame, std::size_t line) const {
    const Stretch& stretch = stretches_[stretch_of(frame)];
    return stretch.frames->plotted[(frame - stretch.first) * lines_ + line];
}

std::int64_t Journal::frame_at(Duration time) const {
    const auto has_begun = [&](const Entry& each) { return each.time <= time; };
    const Stretch& stretch = std::partition_point(stretches_.begin() + 1, stretches_.end(), [&](const Stretch& each) {
        return has_begun(each.frames->entries.front());
    })[-1];
    const std::vector<Entry>& entries = stretch.frames->entries;
    return stretch.first + (std::partition_point(entries.begin() + 1, entries.end(), has_begun) - entries.begin() - 1);
}

Duration Journal::planned_length() const {
    return is_replaying() ? entry(present() + 1).time - run_.frame().time : run_.planned_length();
}

void Journal::step(std::optional<Duration> measured) {
    if (is_replaying()) {
        replay_step();
        return;
    }
    edited_entry(present()).hitch = run_.is_hitch();
    run_.step(measured);
    if (const Stretch& last = stretches_.back();
        present() - last.first >= stretch_frames || last.checkpoint->bytes >= stretch_bytes) {
        add_checkpoint();
    }
    write_entry();
    forget_oldest();
}

void Journal::seek(std::int64_t frame) {
    frame = std::clamp(frame, first(), latest());
    if (const Run& start = stretches_[stretch_of(frame)].checkpoint->start;
        frame < present() || start.frame().index > present()) {
        run_ = start;
        replay_edits();
    }
    while (present() < frame) {
        replay_step();
    }
    run_.wait_until({});
}

void Journal::apply(const Settings& settings, Looks looks) {
    if (settings == run_.settings()) {
        return;
    }
    const bool only_looks = settings.effect_since(run_.settings()) < Effect::motion;
    const bool is_timeless = only_looks && (looks == Looks::at_all_times || is_replaying());
    Edit edit{present()};
    Values timeless;
    for (const Setting* row : settings.differences(run_.settings())) {
        (is_timeless || belongs_to_window(*row) ? timeless : edit.values).emplace_back(row, settings.words(*row));
    }
    run_.apply(settings);
    if (!timeless.empty()) {
        rewrite_past(timeless);
    }
    if (!edit.values.empty()) {
        write_edit(std::move(edit));
        edited_entry(present()).edited = true;
    }
}

void Journal::assign(Run& run, const Values& values) {
    Settings settings = run.settings();
    for (const auto& [row, words] : values) {
        settings.set_words(*row, words);
    }
    run.apply(settings);
}

void Journal::rewrite_past(const Values& values) {
    const auto is_rewritten = [&](const Values::value_type& old) {
        return std::any_of(values.begin(), values.end(), [&](const auto& each) { return each.first == old.first; });
    };
    for (Stretch& stretch : stretches_) {
        Checkpoint& checkpoint = stretch.checkpoint.edit();
        assign(checkpoint.start, values);
        for (Edit& edit : checkpoint.edits) {
            std::erase_if(edit.values, is_rewritten);
        }
    }
}

void Journal::hitch_now() {
    run_.hitch_now();
    write_edit({.frame = present(), .hitch = true});
}

void Journal::note_cost(std::int64_t frame, FrameCost cost) {
    if (frame >= first() && frame <= latest()) {
        edited_entry(frame).cost = cost;
    }
}

void Journal::add_checkpoint() {
    stretches_.push_back({present(), CopyOnWrite(Checkpoint{run_})});
}

void Journal::write_entry() {
    Frames& frames = stretches_.back().frames.edit();
    frames.entries.push_back({.time = run_.frame().time, .cost = {.cpu = run_.simulation().work().value_or(0ns)}});
    if (const Pipeline* pipeline = run_.pipeline()) {
        frames.entries.back().cost = {.cpu = (*pipeline)[present()].work.cpu, .gpu = (*pipeline)[present()].work.gpu};
    }
    std::vector<double> values = run_.scene().plot.values(run_);
    values.resize(lines_);
    for (const double value : values) {
        frames.plotted.push_back(static_cast<float>(std::clamp(value, -1e15, 1e15)));
    }
}

void Journal::write_edit(Edit edit) {
    forget_future();
    Checkpoint& checkpoint = stretches_.back().checkpoint.edit();
    checkpoint.bytes += sizeof edit;
    for (const auto& [row, words] : edit.values) {
        for (const std::string& word : words) {
            checkpoint.bytes += 2 * sizeof(std::string) + word.size();
        }
    }
    checkpoint.edits.push_back(std::move(edit));
}

void Journal::forget_future() {
    stretches_.erase(stretches_.begin() + static_cast<std::ptrdiff_t>(stretch_of(present())) + 1, stretches_.end());
    Stretch& last = stretches_.back();
    std::erase_if(last.checkpoint.edit().edits, [&](const Edit& edit) { return edit.frame > present(); });
    Frames& frames = last.frames.edit();
    frames.entries.resize(present() - last.first + 1);
    frames.plotted.resize(frames.entries.size() * lines_);
}

void Journal::forget_oldest() {
    while (stretches_.size() > most_stretches ||
           (stretches_.size() > 1 && latest() - stretches_[1].first >= frames_kept)) {
        stretches_.erase(stretches_.begin());
    }
}

void Journal::replay_step() {
    run_.step(planned_length());
    replay_edits();
}

void Journal::replay_edits() {
    const std::vector<Edit>& edits = stretches_[stretch_of(present())].checkpoint->edits;

    for (auto edit =
             std::partition_point(edits.begin(), edits.end(), [&](const Edit& each) { return each.frame < present(); });
         edit != edits.end() && edit->frame == present(); ++edit) {
        if (edit->hitch) {
            run_.hitch_now();
        } else if (!edit->values.empty()) {
            assign(run_, edit->values);
        }
    }
}

std::size_t Journal::stretch_of(std::int64_t frame) const {
    return std::ranges::upper_bound(stretches_, frame, {}, &Stretch::first) - stretches_.begin() - 1;
}

} // namespace framelab
