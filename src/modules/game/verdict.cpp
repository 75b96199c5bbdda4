#include "modules/game/verdict.hpp"

namespace framelab::game {
namespace {

/// The share of the picture's height that a readout may take, and in which one at the top or the bottom must lie.
constexpr double readout_height = 0.15;

/// Whether these changes come faster than a readout's, of which there are up to four in a second.
bool is_motion(const std::vector<Duration>& changes) {
    for (std::size_t i = 2; i < changes.size(); ++i) {
        if (changes[i] - changes[i - 2] <= 400ms) {
            return true;
        }
    }
    return false;
}

/// Text differs in one small place. Where a moving thing differs, the place grows with frame after frame.
bool may_be_readout(const std::vector<Mismatch>& mismatches, Size picture) {
    Rect place;
    int growths = 0;
    for (const Mismatch& each : mismatches) {
        const Rect before = std::exchange(place, around(place, each.region));
        growths += place != before ? 1 : 0;
    }
    return growths <= 7 && place.height <= readout_height * picture.height;
}

Size picture_size(const Recording& run) {
    return run.shots.back().image.size;
}

/// An FPS counter is written anew once or twice a second, and a score or a countdown at any time.
bool keeps_a_counters_beat(const Recording& run, Rect place) {
    const std::vector<Duration> changes = changes_in(run, place);
    return !is_motion(changes) &&
           std::ranges::all_of(changes, [](Duration time) { return (time + 20ms) % 500ms < 120ms; });
}

void leave_out_readouts(const Recording& run, Verdict& verdict) {
    const Recording& reference = *verdict.reference;
    const auto [width, height] = picture_size(reference);
    const int band = static_cast<int>(readout_height * height);
    for (const Rect rest : {Rect{0, band, width, height - band}, Rect{0, 0, width, height - band}}) {
        const std::vector<Mismatch> in_band = mismatches_of(run, reference, {.left_out = {rest}});
        const Rect place = around(in_band);
        // What touches the rest of the picture goes on in it.
        const bool is_apart = rest.y > 0 ? place.y + place.height < band : place.y > rest.height;
        if (!in_band.empty() && is_apart && may_be_readout(in_band, {width, height})) {
            Rect& readout = verdict.readouts[rest.y > 0 ? 0 : 1];
            readout = around(readout, place.grown(place.height, 2).within({width, height}));
            verdict.may_be_a_score |= !keeps_a_counters_beat(reference, place) || !keeps_a_counters_beat(run, place);
        }
    }
}

/// Where either has something that the other lacks.
Rect place_of_differences(const Recording& one, const Recording& other, const Matching& how) {
    return around(around(mismatches_of(one, other, how)), around(mismatches_of(other, one, how)));
}

bool overlap(Rect a, Rect b) {
    return Rect{a.x - b.x, a.y - b.y, a.width, a.height}.within(b.size()).size().area() > 0;
}

/// For a game whose reference repeats.
Verdict::Kind kind_of(const Verdict& verdict, bool moves, const std::function<Recording(Reroll)>& rerolled) {
    using Kind = Verdict::Kind;
    const Recording& reference = *verdict.reference;
    std::vector<Comparison> accused = verdict.runs;
    std::erase_if(accused, [&](const Comparison& each) {
        return std::abs(each.run->achieved.value / reference.achieved.value - 1) < 0.1;
    });
    if (accused.empty()) {
        return Kind::no_other_rate;
    }
    std::erase_if(accused, [](const Comparison& each) { return each.mismatches.empty(); });
    if (accused.empty() && !verdict.may_be_a_score) {
        return moves ? Kind::independent : Kind::nothing_moves;
    }
    // Neither a readout nor chance gives the reference's pictures at another speed.
    if (std::ranges::any_of(accused, [](const Comparison& each) { return each.speed.has_value(); })) {
        return Kind::dependent;
    }
    std::erase_if(accused,
                  [&](const Comparison& each) { return may_be_readout(each.mismatches, picture_size(reference)); });
    if (accused.empty()) {
        return moves ? Kind::unclear_readout : Kind::nothing_moves;
    }
    // A correct game that draws a random number in every frame draws other ones at another rate.
    const auto is_left_after = [&](const Recording& run, const Matching& how) {
        const Rect by_chance = place_of_differences(run, reference, how);
        std::erase_if(accused, [&](const Comparison& each) {
            return overlap(by_chance, place_of_differences(*each.run, reference, {.left_out = verdict.readouts}));
        });
        return !accused.empty();
    };
    if (!is_left_after(reference, {.left_out = verdict.readouts, .without_same_frame = true})) {
        return Kind::chance; // It only flickers.
    }
    // One at a time, since the memory for shots allows for one more run.
    if (!is_left_after(rerolled(Reroll::other_seeds), {.only_what_moved = true})) {
        return Kind::chance;
    }
    // One more frame also moves a fault such as friction per frame, but only a little.
    const Matching loosely{.slip = picture_size(reference).width / 20};
    return is_left_after(rerolled(Reroll::extra_frame), loosely) ? Kind::dependent : Kind::chance;
}

} // namespace

std::pair<const Comparison*, Duration> Verdict::most_telling() const {
    const Comparison* other = runs.back().run != reference ? &runs.back() : runs.size() > 1 ? &runs.front() : &repeat;
    std::pair best{other, (reference->shots.front().time + reference->shots.back().time) / 2};
    int most = 0;
    for (const Comparison& each : kind == Kind::not_repeatable ? std::span(&repeat, 1) : std::span(runs)) {
        for (const Mismatch& mismatch : each.mismatches) {
            if (mismatch.pixels > most) {
                most = mismatch.pixels;
                best = {&each, mismatch.time};
            }
        }
    }
    return best;
}

Verdict judge(const Recordings& all, const std::function<Recording(Reroll)>& rerolled, Progress& progress) {
    progress.report("Comparing", 0);
    Verdict verdict{.reference = &all.reference, .runs = {{&all.reference, {}, 1}}};
    for (const Recording& run : all.others) {
        leave_out_readouts(run, verdict);
    }
    const Matching how{.left_out = verdict.readouts};
    verdict.repeat = {&all.repeat, mismatches_of(all.repeat, all.reference, how)};
    const bool repeats = verdict.repeat.mismatches.empty();
    const bool moves = is_motion(changes_in(all.reference));
    for (const Recording& run : all.others) {
        progress.report("Comparing",
                        static_cast<double>(verdict.runs.size()) / static_cast<double>(all.others.size() + 1));
        Comparison& each = verdict.runs.emplace_back(Comparison{&run, mismatches_of(run, all.reference, how)});
        if (repeats && !each.mismatches.empty()) {
            each.speed = speed_of(run, all.reference, how, each.mismatches.front().time);
        } else if (repeats && moves) {
            each.speed = 1;
        }
    }
    std::ranges::sort(verdict.runs, {}, [](const Comparison& each) { return each.run->rate.value; });
    verdict.kind = repeats ? kind_of(verdict, moves, rerolled) : Verdict::Kind::not_repeatable;
    return verdict;
}

} // namespace framelab::game
