#include "run/journal.hpp"

#include <algorithm>

namespace framelab {
namespace {

/// A seek replays at most this many frames, and this much of edits, which cost far more than steps.
constexpr std::int64_t chapter_frames = 1024;
constexpr std::size_t chapter_bytes = 48 << 10;
constexpr std::size_t most_chapters = 400;

} // namespace

Journal::Journal(Run run) : run_(std::move(run)), lines_(run_.scene().plot.lines.size()), chapters_{{run_}} {
    write_entry();
}

std::int64_t Journal::frame_at(Duration time) const {
    const auto after =
        std::partition_point(entries_.begin(), entries_.end(), [&](const Entry& each) { return each.time <= time; });
    return first() + std::max<std::int64_t>(after - entries_.begin() - 1, 0);
}

Duration Journal::planned_length() const {
    return is_replaying() ? entry(present() + 1).time - run_.frame().time : run_.planned_length();
}

void Journal::step(std::optional<Duration> measured) {
    if (is_replaying()) {
        replay_step();
        return;
    }
    entries_.back().hitch = run_.is_hitch();
    run_.step(measured);
    write_entry();
    if (const Chapter& last = chapters_.back();
        present() - last.start.frame().index >= chapter_frames || last.bytes >= chapter_bytes) {
        chapters_.push_back({run_});
        forget_oldest();
    }
}

void Journal::seek(std::int64_t frame) {
    frame = std::clamp(frame, first(), latest());
    if (const Run& start = chapters_[chapter_of(frame)].start; frame < present() || start.frame().index > present()) {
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
        entries_.back().edited = true;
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
    for (Chapter& chapter : chapters_) {
        assign(chapter.start, values);
        for (Edit& edit : chapter.edits) {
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
        entries_[frame - first()].cost = cost;
    }
}

void Journal::write_entry() {
    entries_.push_back({.time = run_.frame().time});
    if (const Pipeline* pipeline = run_.pipeline()) {
        entries_.back().cost = {.cpu = (*pipeline)[present()].work.cpu, .gpu = (*pipeline)[present()].work.gpu};
    }
    std::vector<double> values = run_.scene().plot.values(run_);
    values.resize(lines_);
    for (const double value : values) {
        plotted_.push_back(static_cast<float>(std::clamp(value, -1e15, 1e15)));
    }
}

void Journal::write_edit(Edit edit) {
    forget_future();
    Chapter& chapter = chapters_.back();
    chapter.bytes += sizeof edit;
    for (const auto& [row, words] : edit.values) {
        for (const std::string& word : words) {
            chapter.bytes += 2 * sizeof(std::string) + word.size();
        }
    }
    chapter.edits.push_back(std::move(edit));
}

void Journal::forget_future() {
    chapters_.erase(chapters_.begin() + static_cast<std::ptrdiff_t>(chapter_of(present())) + 1, chapters_.end());
    for (std::vector<Edit>& edits = chapters_.back().edits; !edits.empty() && edits.back().frame > present();) {
        edits.pop_back();
    }
    entries_.resize(present() - first() + 1);
    plotted_.resize(entries_.size() * lines_);
}

void Journal::forget_oldest() {
    while (chapters_.size() > most_chapters || latest() - chapters_[1].start.frame().index >= frames_kept) {
        const std::int64_t count = chapters_[1].start.frame().index - first();
        entries_.erase(entries_.begin(), entries_.begin() + count);
        plotted_.erase(plotted_.begin(), plotted_.begin() + count * static_cast<std::int64_t>(lines_));
        chapters_.pop_front();
    }
}

void Journal::replay_step() {
    run_.step(planned_length());
    replay_edits();
}

void Journal::replay_edits() {
    const std::vector<Edit>& edits = chapters_[chapter_of(present())].edits;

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

std::size_t Journal::chapter_of(std::int64_t frame) const {
    return std::partition_point(chapters_.begin(), chapters_.end(),
                                [&](const Chapter& chapter) { return chapter.start.frame().index <= frame; }) -
           chapters_.begin() - 1;
}

} // namespace framelab
