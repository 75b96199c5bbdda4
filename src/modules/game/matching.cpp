#include "modules/game/matching.hpp"

#include "engine/platform/parallel.hpp"

#include <numeric>
#include <span>

namespace framelab::game {
namespace {

constexpr int colour_tolerance = 16;
constexpr int fewest_pixels = 4;
constexpr int frames_of_tolerance = 2;

struct Point {
    int x;
    int y;
};
constexpr std::array<Point, 9> neighbours{
    {{0, 0}, {-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

bool contains(Rect rect, Point at) {
    return at.x >= rect.x && at.y >= rect.y && at.x < rect.x + rect.width && at.y < rect.y + rect.height;
}

int distance(Pixel a, Pixel b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

std::span<const std::uint8_t> levels_of(const Image& image) {
    return {&image.pixels.front().r, image.pixels.size() * sizeof(Pixel)};
}

/// The range of colours that each pixel has in some pictures of one size.
class Envelope {
public:
    explicit Envelope(const std::vector<const Image*>& pictures) : low_(*pictures[0]), high_(*pictures[0]) {
        for (const Image* picture : pictures) {
            std::ranges::transform(levels_of(low_), levels_of(*picture), &low_.pixels.front().r, std::ranges::min);
            std::ranges::transform(levels_of(high_), levels_of(*picture), &high_.pixels.front().r, std::ranges::max);
        }
    }

    /// Whether a colour is within the range of a pixel and its neighbours together.
    [[nodiscard]] bool allows(Pixel colour, Point at) const {
        Pixel low{255, 255, 255};
        Pixel high;
        return std::ranges::any_of(neighbours, [&](Point step) {
            const int x = std::clamp(at.x + step.x, 0, low_.size.width - 1);
            const int y = std::clamp(at.y + step.y, 0, low_.size.height - 1);
            Pixel nearest;
            for (const auto channel : {&Pixel::r, &Pixel::g, &Pixel::b}) {
                low.*channel = std::min(low.*channel, low_.at(x, y).*channel);
                high.*channel = std::max(high.*channel, high_.at(x, y).*channel);
                nearest.*channel = std::clamp(colour.*channel, low.*channel, high.*channel);
            }
            return distance(colour, nearest) <= colour_tolerance;
        });
    }

private:
    Image low_;
    Image high_;
};

/// The groups of touching pixels for which `differs` holds.
template <typename Test>
std::vector<std::vector<Point>> blobs_of(Size size, const Test& differs) {
    std::vector<bool> seen(size.area());
    std::vector<std::vector<Point>> blobs;
    const auto is_new = [&](Point at) {
        if (!contains(whole(size), at) || seen[at.y * size.width + at.x]) {
            return false;
        }
        seen[at.y * size.width + at.x] = true;
        return differs(at);
    };
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            if (!is_new({x, y})) {
                continue;
            }
            std::vector<Point>& blob = blobs.emplace_back(1, Point{x, y});
            for (std::size_t i = 0; i < blob.size(); ++i) {
                for (const Point step : neighbours) {
                    if (const Point next{blob[i].x + step.x, blob[i].y + step.y}; is_new(next)) {
                        blob.push_back(next);
                    }
                }
            }
        }
    }
    return blobs;
}

bool has_slipped(const Image& image, const std::vector<Point>& blob, const Envelope& envelope, int most) {
    for (int down = -most; down <= most; ++down) {
        for (int across = -most; across <= most; ++across) {
            if (std::ranges::all_of(blob, [&](Point at) {
                    return envelope.allows(image.at(at.x, at.y), {at.x + across, at.y + down});
                })) {
                return true;
            }
        }
    }
    return false;
}

/// Something small and fast leaves gaps between the reference's frames, and another rate draws it in those. Its mark is
/// a pixel nearby that has its colour for a single frame.
bool flies_past(Pixel colour, Point at, const std::vector<const Image*>& pictures) {
    const Size size = pictures[0]->size;
    const int reach = std::max(size.width, size.height) / 16;
    const Rect near = Rect{at.x, at.y, 1, 1}.grown(reach, reach).within(size);
    for (std::size_t i = 1; i + 1 < pictures.size(); ++i) {
        for (int y = near.y; y < near.y + near.height; ++y) {
            for (int x = near.x; x < near.x + near.width; ++x) {
                const Pixel passing = pictures[i]->at(x, y);
                const auto is_without_it = [&](Pixel other) {
                    return distance(passing, other) > colour_tolerance &&
                           distance(colour, passing) < distance(colour, other);
                };
                if (is_without_it(pictures[i - 1]->at(x, y)) && is_without_it(pictures[i + 1]->at(x, y))) {
                    return true;
                }
            }
        }
    }
    return false;
}

/// What `shot` shows that none of the reference's `pictures` does.
template <typename Test>
Mismatch mismatch_of(const Shot& shot, const std::vector<const Image*>& pictures, int slip, const Test& counts) {
    const Image& image = shot.image;
    if (pictures.empty()) {
        return {shot.time, whole(image.size), static_cast<int>(image.size.area())};
    }
    const Envelope envelope(pictures);
    const Image& middle = *pictures[pictures.size() / 2];
    const auto differs = [&](Point at) {
        const Pixel colour = image.at(at.x, at.y);
        return colour != middle.at(at.x, at.y) && !envelope.allows(colour, at) && counts(at);
    };
    Mismatch found{shot.time};
    for (const std::vector<Point>& blob : blobs_of(image.size, differs)) {
        const Point sample = blob[blob.size() / 2];
        const bool is_small = blob.size() <= image.size.area() / 100;
        if (has_slipped(image, blob, envelope, slip) ||
            (is_small && flies_past(image.at(sample.x, sample.y), sample, pictures))) {
            continue;
        }
        found.pixels += static_cast<int>(blob.size());
        for (const Point at : blob) {
            found.region = around(found.region, {at.x, at.y, 1, 1});
        }
    }
    return found;
}

std::vector<Mismatch> lasting_ones(const std::vector<Mismatch>& all) {
    const auto differs = [](const Mismatch& each) { return each.pixels >= fewest_pixels; };
    std::vector<Mismatch> kept;
    for (auto first = std::ranges::find_if(all, differs); first != all.end();) {
        const auto end = std::find_if_not(first, all.end(), differs);
        if (end - first >= 3 && std::prev(end)->time - first->time >= lasting) {
            kept.insert(kept.end(), first, end);
        }
        first = std::find_if(end, all.end(), differs);
    }
    return kept;
}

Duration reference_time(Duration time, const Matching& how) {
    return time <= how.origin ? time : how.origin + scaled(time - how.origin, how.speed);
}

/// The time in the run at which the reference has no more to show.
Duration end_of_overlap(const Matching& how) {
    return std::min(how.end, how.origin + scaled(how.end - how.origin, 1 / how.speed));
}

/// How unlike the reference the run looks at this speed, summed over some moments.
double misfit_of(const Recording& run, const Recording& reference, const Matching& how) {
    constexpr int moments = 8;
    const Duration span = end_of_overlap(how) - how.origin;
    double sum = 0;
    for (int moment = 1; moment <= moments; ++moment) {
        const Shot& shot = run.shot_at(how.origin + span * moment / moments);
        const Image& other = reference.shot_at(reference_time(shot.time, how) + reference.achieved.period() / 2).image;
        const auto levels = levels_of(shot.image);
        sum += other.size != shot.image.size
                   ? 255.0 * static_cast<double>(levels.size())
                   : std::inner_product(levels.begin(), levels.end(), levels_of(other).begin(), 0, std::plus(),
                                        [](int a, int b) { return std::abs(a - b); });
    }
    return sum;
}

} // namespace

std::vector<Mismatch> mismatches_of(const Recording& run, const Recording& reference, const Matching& how) {
    const Duration tolerance =
        frames_of_tolerance * std::max(reference.achieved.period(), scaled(run.achieved.period(), how.speed));
    std::vector<Mismatch> all(run.shots.size());
    parallel_for(all.size(), all_cores(), [&](std::size_t i) {
        const Shot& shot = run.shots[i];
        const Duration time = reference_time(shot.time, how);
        if (time - tolerance < reference.shots.front().time ||
            time + tolerance > std::min(reference.shots.back().time, how.end) || shot.time > how.end) {
            return;
        }
        std::vector<const Image*> pictures;
        // Past both ends, so that a long frame there is forgiven too.
        for (const Shot* each = &reference.shot_at(time - tolerance + 1ms);; ++each) {
            if (each->image.size == shot.image.size && !(how.without_same_frame && each == &shot)) {
                pictures.push_back(&each->image);
            }
            if (each->time >= time + tolerance - 1ms) {
                break;
            }
        }
        const auto has_moved = [&](const Recording& in, const Image& now, Point at) {
            const Image& first = in.shots.front().image;
            return first.size != now.size || distance(first.at(at.x, at.y), now.at(at.x, at.y)) > colour_tolerance;
        };
        all[i] = mismatch_of(shot, pictures, how.slip, [&](Point at) {
            return std::ranges::none_of(how.left_out, [&](Rect part) { return contains(part, at); }) &&
                   (!how.only_what_moved || has_moved(run, shot.image, at) ||
                    has_moved(reference, *pictures[pictures.size() / 2], at));
        });
    });
    return lasting_ones(all);
}

std::optional<double> speed_of(const Recording& run, const Recording& reference, Matching how,
                               Duration first_difference) {
    // A speed shows only while things move, which may be while a key is held.
    const std::vector<Duration> changes = changes_in(reference);
    if (changes.empty()) {
        return std::nullopt;
    }
    how.origin = reference.shot_at(changes.front() - 1ns).time;
    how.end = changes.back();
    const auto at_speed = [&](double speed) {
        how.speed = speed;
        return how;
    };
    const auto can_be_tested = [&](double speed) {
        return end_of_overlap(at_speed(speed)) >= std::max(first_difference, how.origin) + lasting * 4 / 3;
    };
    const auto fits = [&](double speed) {
        return can_be_tested(speed) && mismatches_of(run, reference, at_speed(speed)).empty();
    };
    // A step in each frame, and a delta time that is applied twice.
    for (const double speed :
         {run.achieved.value / reference.achieved.value, reference.achieved.value / run.achieved.value}) {
        if (fits(speed)) {
            return speed;
        }
    }
    std::pair<double, double> best{INFINITY, 1};
    for (int step = -80; step <= 80; ++step) {
        if (const double speed = std::pow(1.02, step); can_be_tested(speed)) {
            best = std::min(best, {misfit_of(run, reference, at_speed(speed)), speed});
        }
    }
    return fits(best.second) ? std::optional(best.second) : std::nullopt;
}

std::vector<Duration> changes_in(const Recording& run, std::optional<Rect> part) {
    const auto part_of = [&](const Shot& shot) {
        return part ? shot.image.cropped(part->within(shot.image.size)) : shot.image;
    };
    std::vector<Duration> changes;
    // Held against the last change, so that a slow one adds up.
    Image before = part_of(run.shots.front());
    for (const Shot& shot : run.shots) {
        Image now = part_of(shot);
        if (now.size != before.size || std::inner_product(now.pixels.begin(), now.pixels.end(), before.pixels.begin(),
                                                          0, std::plus(), [](Pixel a, Pixel b) {
                                                              return distance(a, b) > colour_tolerance ? 1 : 0;
                                                          }) >= fewest_pixels) {
            changes.push_back(shot.time);
            before = std::move(now);
        }
    }
    return changes;
}

Rect around(Rect a, Rect b) {
    if (a.size().area() == 0 || b.size().area() == 0) {
        return a.size().area() == 0 ? b : a;
    }
    const int left = std::min(a.x, b.x);
    const int top = std::min(a.y, b.y);
    return {left, top, std::max(a.x + a.width, b.x + b.width) - left, std::max(a.y + a.height, b.y + b.height) - top};
}

Rect around(const std::vector<Mismatch>& mismatches) {
    return std::accumulate(mismatches.begin(), mismatches.end(), Rect{},
                           [](Rect all, const Mismatch& each) { return around(all, each.region); });
}

} // namespace framelab::game
