#include "modules/game/observations.hpp"

#include "engine/core/text.hpp"

namespace framelab::game {
namespace {

/// Text differs in the same place until it is written again. Where a moving thing differs, the place moves too.
bool stays_in_place(const std::vector<Mismatch>& differing) {
    int votes = 0;
    for (std::size_t i = fewest_shots; i < differing.size(); ++i) {
        votes += differing[i].region == differing[i - fewest_shots].region ? 1 : -1;
    }
    return votes > 0;
}

} // namespace

Readouts readouts_in(const Recording& with_empty_frames, const Recording& base) {
    const std::vector<Shot>& shots = with_empty_frames.shots;
    Readouts found;
    for (const Rect digits : small_differences(shots.back(), base.shot_at(shots.back().time + same_moment))) {
        const auto differing = mismatches_of(cropped(with_empty_frames, digits), cropped(base, digits), {adjacent});
        const auto is_since = [&](const Shot& shot) { return shot.time >= differing.front().time; };
        // The last two shots cannot be compared.
        if (differing.empty() || std::ranges::count_if(shots, is_since) > std::ssize(differing) + 2 ||
            !stays_in_place(differing)) {
            continue;
        }
        // Another rate has more digits.
        const Rect part = digits.grown(2 * digits.height, 2).within(shots.back().image.size);
        const auto are_alike = [&](const Shot& a, const Shot& b) {
            return difference_of(a.cropped(part), b.cropped(part).image).pixels < fewest_pixels;
        };
        const std::vector<Shot>& later = base.recovered;
        if (!later.empty() && std::ranges::equal(later, with_empty_frames.recovered, are_alike)) {
            found.counters.push_back(part);
        } else if (std::ranges::all_of(later, [&](const Shot& each) { return are_alike(each, later[0]); })) {
            found.unsettled.push_back(part);
        }
    }
    return found;
}

Stop what_went_on_in(const Recording& stopped) {
    if (stopped.longest_empty > longest_empty_frame) {
        return {Stop::Kind::paid_back};
    }
    Stop found;
    int most_changed = 0;
    std::vector<const std::vector<Shot>*> stirring;
    for (const std::vector<Shot>& stop : stopped.stops) {
        std::vector<Mismatch> changes;
        for (std::size_t i = 1; i < stop.size(); ++i) {
            changes.push_back(difference_of(stop[i], stop[i - 1].image));
        }
        // One change may be a tick or a millisecond that ends within these microseconds.
        std::erase_if(changes, [](const Mismatch& each) { return each.pixels < fewest_pixels; });
        if (changes.size() < 2) {
            continue;
        }
        stirring.push_back(&stop);
        const auto change = [&](const Shot& shot) { return difference_of(shot, stop.front().image).pixels; };
        if (const auto furthest = std::ranges::max_element(stop, {}, change); change(*furthest) > most_changed) {
            most_changed = change(*furthest);
            const std::string later = counted(static_cast<std::size_t>(furthest - stop.begin()), "frame") + " later";
            found = {Stop::Kind::flicker, {{{{"clock stopped", stop.front()}, {later, *furthest}}}, around(changes)}};
        }
    }
    const auto mean_change = [&](std::size_t frames, int side) {
        double sum = 0;
        for (const std::vector<Shot>* stop : stirring) {
            for (std::size_t i = frames; i < stop->size(); ++i) {
                sum += distance_between((*stop)[i].image, (*stop)[i - frames].image, side) /
                       static_cast<double>(stop->size() - frames);
            }
        }
        return sum;
    };
    const auto grows = [&](int side) { return mean_change(4, side) > least_growth_of_motion * mean_change(1, side); };
    bool is_motion = grows(1) || grows(coarse_square);
    // Poses that come round again exactly are motion too.
    for (std::size_t period = 2; !stirring.empty() && period <= watched_frames / 2; ++period) {
        is_motion = is_motion || mean_change(period, 1) == 0;
    }
    found.kind = is_motion ? Stop::Kind::motion : found.kind;
    return found;
}

} // namespace framelab::game
