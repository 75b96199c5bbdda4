#include "modules/game/matching.hpp"

#include "engine/platform/parallel.hpp"

#include <climits>
#include <cstring>
#include <numeric>
#include <span>

namespace framelab::game {
namespace {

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
    return {reinterpret_cast<const std::uint8_t*>(image.pixels.data()), image.pixels.size() * sizeof(Pixel)};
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

/// The groups of touching pixels for which `differs` holds. None reaches across the squares of `side` pixels.
template <typename Test>
std::vector<std::vector<Point>> blobs_of(Size size, const Test& differs, int side = INT_MAX) {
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
                    if (const Point next{blob[i].x + step.x, blob[i].y + step.y};
                        next.x / side == x / side && next.y / side == y / side && is_new(next)) {
                        blob.push_back(next);
                    }
                }
            }
        }
    }
    return blobs;
}

Rect bounds_of(const std::vector<Point>& blob) {
    return std::accumulate(blob.begin(), blob.end(), Rect{}, [](Rect all, Point at) {
        return around(all, {at.x, at.y, 1, 1});
    });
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

/// What `shot` shows that lies outside the colours of all the reference's `pictures`.
Mismatch outside_of(const Shot& shot, const std::vector<const Image*>& pictures, int slip) {
    const Image& image = shot.image;
    const Envelope envelope(pictures);
    const Image& middle = *pictures[pictures.size() / 2];
    const auto differs = [&](Point at) {
        const Pixel colour = image.at(at.x, at.y);
        return colour != middle.at(at.x, at.y) && !envelope.allows(colour, at);
    };
    Mismatch found{shot.time};
    double differing = 0;
    for (const std::vector<Point>& blob : blobs_of(image.size, differs, slip > 1 ? slipping_square : INT_MAX)) {
        differing += static_cast<double>(blob.size());
        if (!has_slipped(image, blob, envelope, slip)) {
            found.pixels += static_cast<int>(blob.size());
            found.region = around(found.region, bounds_of(blob));
        }
    }
    return slip > 1 && found.pixels < uncovered_by_a_slip * differing ? Mismatch{shot.time} : found;
}

Mismatch mismatch_of(const Shot& shot, const std::vector<const Image*>& pictures, Leeway leeway) {
    const Size size = shot.image.size;
    Mismatch least{shot.time, whole(size), static_cast<int>(size.area())};
    for (const Image* picture : pictures) {
        least = std::ranges::min(least, difference_of(shot, *picture), {}, &Mismatch::pixels);
        if (least.pixels < fewest_pixels) {
            return least;
        }
    }
    return leeway.slip == 0 || pictures.empty() ? least : outside_of(shot, pictures, leeway.slip);
}

std::vector<Mismatch> lasting_ones(const std::vector<Mismatch>& all) {
    const auto differs = [](const Mismatch& each) { return each.pixels >= fewest_pixels; };
    std::vector<Mismatch> kept;
    for (auto first = std::ranges::find_if(all, differs); first != all.end();) {
        const auto end = std::find_if_not(first, all.end(), differs);
        if (end - first >= fewest_shots && std::prev(end)->time - first->time >= lasting) {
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
        sum += distance_between(shot.image, other);
    }
    return sum;
}

/// The times at which the picture changes. Each is held against the last change, so that a slow one adds up.
std::vector<Duration> changes_in(const Recording& run) {
    std::vector<Duration> changes;
    const Shot* before = &run.shots.front();
    for (const Shot& shot : run.shots) {
        if (difference_of(shot, before->image).pixels >= fewest_pixels) {
            changes.push_back(shot.time);
            before = &shot;
        }
    }
    return changes;
}

} // namespace

std::vector<Mismatch> mismatches_of(const Recording& run, const Recording& reference, const Matching& how) {
    const Duration leeway =
        how.leeway.frames * std::max(reference.achieved.period(), scaled(run.achieved.period(), how.speed));
    std::vector<Mismatch> all(run.shots.size());
    parallel_for(all.size(), all_cores(), [&](std::size_t i) {
        const Shot& shot = run.shots[i];
        const Duration time = reference_time(shot.time, how);
        if (time - leeway < reference.shots.front().time ||
            time + leeway > std::min(reference.shots.back().time, how.end) || shot.time > how.end) {
            return;
        }
        std::vector<const Image*> pictures;
        // Past both ends, so that a long frame there is forgiven too.
        for (const Shot* each = &reference.shot_at(time - leeway + same_moment);; ++each) {
            if (each->image.size == shot.image.size) {
                pictures.push_back(&each->image);
            }
            if (each->time >= time + leeway - same_moment) {
                break;
            }
        }
        all[i] = mismatch_of(shot, pictures, how.leeway);
    });
    if (how.leeway.frames == 0) {
        std::erase_if(all, [](const Mismatch& each) { return each.pixels < fewest_pixels; });
        return all;
    }
    return lasting_ones(all);
}

std::optional<double> speed_of(const Recording& run, const Recording& reference, double least_factor) {
    // A speed shows only while things move, which may be while a key is held.
    const std::vector<Duration> changes = changes_in(reference);
    if (changes.empty()) {
        return std::nullopt;
    }
    const auto at_speed = [&](double speed) {
        return Matching{.speed = speed, .origin = reference.shot_at(changes.front() - 1ns).time, .end = changes.back()};
    };
    // By the end, it must have gained or lost more time than correct games do.
    const Duration leeway = tight.frames * std::max(run.achieved.period(), reference.achieved.period());
    const auto can_be_told = [&](double speed) {
        const Duration span = end_of_overlap(at_speed(speed)) - at_speed(speed).origin;
        return std::max(speed, 1 / speed) >= least_factor && span > lasting + leeway &&
               scaled(span, std::abs(speed - 1)) > leeway;
    };
    const auto fits = [&](double speed) {
        Matching unscaled = at_speed(1);
        unscaled.end = end_of_overlap(at_speed(speed));
        return can_be_told(speed) &&
               misfit_of(run, reference, at_speed(speed)) < largest_misfit * misfit_of(run, reference, unscaled) &&
               mismatches_of(run, reference, at_speed(speed)).empty();
    };
    // A step in each frame, and a delta time that is applied twice, give their speeds exactly.
    const double by_frames = run.achieved.value / reference.achieved.value;
    for (const double speed : {by_frames, 1 / by_frames}) {
        if (fits(speed)) {
            return speed;
        }
    }
    std::pair<double, double> best{INFINITY, 1};
    for (int step = -80; step <= 80; ++step) {
        if (const double speed = std::pow(1.02, step); can_be_told(speed)) {
            best = std::min(best, {misfit_of(run, reference, at_speed(speed)), speed});
        }
    }
    return fits(best.second) ? std::optional(best.second) : std::nullopt;
}

bool shows_motion(const Recording& run) {
    const std::vector<Duration> changes = changes_in(run);
    for (std::size_t i = 2; i < changes.size(); ++i) {
        if (changes[i] - changes[i - 2] <= span_of_motion) {
            return true;
        }
    }
    return false;
}

Mismatch difference_of(const Shot& shot, const Image& other) {
    const Size size = shot.image.size;
    if (other.size != size) {
        return {shot.time, whole(size), static_cast<int>(size.area())};
    }
    Mismatch found{shot.time};
    for (int y = 0; y < size.height && size.width > 0; ++y) {
        if (std::memcmp(&shot.image.at(0, y), &other.at(0, y), size.width * sizeof(Pixel)) == 0) {
            continue;
        }
        Rect row;
        for (int x = 0; x < size.width; ++x) {
            if (distance(shot.image.at(x, y), other.at(x, y)) > colour_tolerance) {
                ++found.pixels;
                row = row.width == 0 ? Rect{x, y, 1, 1} : Rect{row.x, y, x + 1 - row.x, 1};
            }
        }
        found.region = around(found.region, row);
    }
    return found;
}

std::vector<Rect> small_differences(const Shot& shot, const Shot& other) {
    constexpr int side = gap_between_letters;
    const Size size = shot.image.size;
    const auto differs = [&](Point square) {
        const Rect part{square.x * side, square.y * side, side, side};
        return difference_of(shot.cropped(part), other.cropped(part).image).pixels > 0;
    };
    std::vector<Rect> parts;
    for (const std::vector<Point>& blob : blobs_of(size.in_squares(side), differs)) {
        const auto [x, y, width, height] = bounds_of(blob);
        if (width * height * side * side <= largest_readout * size.width * size.height) {
            parts.push_back({x * side, y * side, width * side, height * side});
        }
    }
    return parts;
}

double distance_between(const Image& image, const Image& other, int side) {
    const auto levels = levels_of(image);
    if (other.size != image.size) {
        return 255.0 * static_cast<double>(levels.size());
    }
    if (side == 1) {
        return std::inner_product(levels.begin(), levels.end(), levels_of(other).begin(), 0, std::plus(),
                                  [](int a, int b) { return std::abs(a - b); });
    }
    const Size squares = image.size.in_squares(side);
    std::vector<std::array<int, 3>> sums(squares.area());
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            auto& [r, g, b] = sums[y / side * squares.width + x / side];
            r += image.at(x, y).r - other.at(x, y).r;
            g += image.at(x, y).g - other.at(x, y).g;
            b += image.at(x, y).b - other.at(x, y).b;
        }
    }
    return std::transform_reduce(sums.begin(), sums.end(), 0.0, std::plus(), [](const std::array<int, 3>& sum) {
        return std::abs(sum[0]) + std::abs(sum[1]) + std::abs(sum[2]);
    });
}

Recording cropped(const Recording& run, Rect part) {
    Recording result{.rate = run.rate, .achieved = run.achieved};
    for (const Shot& shot : run.shots) {
        result.shots.push_back(shot.cropped(part));
    }
    return result;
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
