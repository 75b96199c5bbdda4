#include "demo/dof/tiled/band_plan.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace framelab {
namespace {

/// Up to this σ a Gaussian leaves 93% of a pixel in place.
constexpr double sharp_limit = 0.35;
/// Up to this σ a band is blurred at full size.
constexpr double full_size_limit = 1.3;
/// A highlight may be spread by this much more than its own σ.
constexpr double highlight_swelling = 1.15;
constexpr double farthest_sigma = 1e5;
constexpr int slot_count = 64;

/// The σ at which octave `n` starts.
double octave_start(int n) {
    return n == 0 ? sharp_limit : std::ldexp(full_size_limit, n - 1);
}

/// Enlarging from under 1.5 texels a σ leaves creases, which show once they are more than 4 pixels apart.
int octave_factor(int n) {
    return 1 << (n <= 2 ? n : n - 1);
}

/// The slots of a tile that lie beyond a step in depth: all but its first unbroken run.
std::uint64_t past_a_step(std::uint64_t slots) {
    return slots & (slots + (slots & (~slots + 1)));
}

/// For each slot, the tiles that hold it.
class SlotTiles {
public:
    explicit SlotTiles(Size grid) : none_(grid), masks_(slot_count, none_) {}

    void add(int x, int y, std::uint64_t slots) {
        for (; slots != 0; slots &= slots - 1) {
            masks_[std::countr_zero(slots)].add(x, y);
        }
    }

    [[nodiscard]] TileMask with_any(std::uint64_t slots) const {
        TileMask tiles = none_;
        for (; slots != 0; slots &= slots - 1) {
            tiles = tiles | masks_[std::countr_zero(slots)];
        }
        return tiles;
    }

private:
    TileMask none_;
    std::vector<TileMask> masks_;
};

class Planner {
public:
    Planner(std::span<const TileSurvey> survey, Size picture, Lens lens)
        : grid_(picture.in_squares(TileMask::tile_side)), rows_(picture.height), lens_(lens) {
        for (int y = 0; y < grid_.height; ++y) {
            for (int x = 0; x < grid_.width; ++x) {
                const TileSurvey& tile = survey[static_cast<std::size_t>(y) * grid_.width + x];
                holding_.add(x, y, tile.slots);
                past_steps_.add(x, y, past_a_step(tile.slots));
                occupied_ |= tile.slots;
                if (tile.has_detail != 0) {
                    detail_.add(x, y);
                }
                if (tile.highlight != 0) {
                    highlight_slots_ |= std::uint64_t{1} << (tile.highlight - 1);
                }
            }
        }
        steps_ = past_steps_.with_any(occupied_).grown(1, 1);
    }

    [[nodiscard]] BandPlan plan(const TileMask& region) const {
        int octaves = 1;
        while (octave_start(octaves) * 0.9 < std::max(-signed_sigma(0), signed_sigma(1))) {
            ++octaves;
        }
        std::vector<Band> layers;
        for (int n = octaves - 1; n >= 0; --n) {
            add_octave(layers, n, {octave_start(n)}, {octave_start(n + 1)});
        }
        layers.push_back(
            {.near = {-sharp_limit}, .far = {sharp_limit}, .tiles = tiles_between({-sharp_limit}, {sharp_limit})});
        for (int n = 0; n < octaves; ++n) {
            add_octave(layers, n, {-octave_start(n + 1)}, {-octave_start(n)});
        }

        BandPlan plan{.bands = {}, .changed = TileMask(grid_), .stacks = {}, .accumulated = TileMask(grid_)};
        for (const Band& band : layers) {
            if (band.role == Band::Role::blurred && !band.tiles.empty()) {
                plan.changed = plan.changed | (band.tiles & region & spread(detail_, band.top_sigma));
            }
        }
        // A wide fill reaches further, and a narrow one is closer to the truth, so the narrow go on top.
        for (auto band = layers.rbegin(); band->role != Band::Role::sharp; ++band) {
            if (!band->tiles.empty()) {
                plan.bands.push_back(fill_behind(*band));
            }
        }
        plan.bands.insert(plan.bands.end(), layers.begin(), layers.end());
        for (Band& band : plan.bands) {
            band.tiles = band.tiles & plan.changed;
        }
        std::erase_if(plan.bands, [](const Band& band) { return band.tiles.empty(); });
        plan_stacks(plan);
        TileMask laid(grid_);
        for (Band& band : plan.bands) {
            const TileMask own = band.tiles & plan.accumulated;
            band.at_bottom = own - laid;
            band.above = own & laid;
            laid = laid | own;
            plan_inputs(band);
        }
        return plan;
    }

private:
    /// Parts the tiles by the bands that lie on them.
    void plan_stacks(BandPlan& plan) const {
        for (const Band& band : plan.bands) {
            if (band.factor == 1) {
                plan.accumulated = plan.accumulated | band.tiles;
            }
        }
        if (const TileMask rest = plan.changed - plan.accumulated; !rest.empty()) {
            plan.stacks.push_back({{}, rest});
        }
        for (std::size_t band = 0; band < plan.bands.size(); ++band) {
            for (std::size_t i = 0, count = plan.stacks.size(); i < count; ++i) {
                Stack higher{plan.stacks[i].bands, plan.stacks[i].tiles & plan.bands[band].tiles};
                if (higher.tiles.empty()) {
                    continue;
                }
                higher.bands.push_back(band);
                plan.stacks[i].tiles = plan.stacks[i].tiles - higher.tiles;
                if (higher.bands.size() > Stack::most_bands) {
                    plan.accumulated = plan.accumulated | higher.tiles;
                } else {
                    plan.stacks.push_back(std::move(higher));
                }
            }
            std::erase_if(plan.stacks, [](const Stack& stack) { return stack.tiles.empty(); });
        }
    }

    [[nodiscard]] double signed_sigma(double position) const {
        return std::copysign(lens_.sigma(position, rows_), position - lens_.focus);
    }

    /// The slots that may hold a pixel between two edges. A slot is four 8-bit positions.
    [[nodiscard]] std::uint64_t slots_between(BandEdge near, BandEdge far) const {
        std::uint64_t slots = 0;
        for (int slot = 0; slot < slot_count; ++slot) {
            if (signed_sigma((4 * slot + 3) / 255.0) > near.sigma - near.half_width() &&
                signed_sigma(4 * slot / 255.0) < far.sigma + far.half_width()) {
                slots |= std::uint64_t{1} << slot;
            }
        }
        return slots;
    }

    [[nodiscard]] TileMask tiles_between(BandEdge near, BandEdge far) const {
        return holding_.with_any(slots_between(near, far));
    }

    [[nodiscard]] static TileMask spread(const TileMask& tiles, double sigma) {
        const auto pixels = static_cast<int>(std::lround(BandPlan::sigmas * sigma));
        return tiles.grown(std::max(pixels, 1), std::max(pixels, 1));
    }

    /// A slope passes the sharp end of an octave in a few rows. A flat layer may lie wholly there, so it shrinks less.
    [[nodiscard]] int factor_for(int octave, std::uint64_t slots) const {
        const bool on_a_slope = (slots & occupied_ & (occupied_ << 1 | occupied_ >> 1)) != 0;
        return on_a_slope ? octave_factor(octave) : 1 << std::max(octave - 1, 0);
    }

    /// Surfaces with empty depth between them get a band each, or their common edge would be blurred by both their σ.
    /// So does a highlight, where what lies behind it is blurred much more.
    void add_octave(std::vector<Band>& bands, int octave, BandEdge near, BandEdge far) const {
        const std::uint64_t slots = slots_between(near, far) & occupied_;
        for (int slot = slot_count - 1, behind = 0; slot >= 0; --slot) {
            if ((slots >> slot & 1) == 0) {
                continue;
            }
            const bool is_apart = behind > slot + 1;
            const BandEdge gap{signed_sigma((is_apart ? 2 * (slot + behind) + 1.5 : 4 * slot + 16) / 255)};
            const bool would_swell = (highlight_slots_ >> slot & 1) != 0 && gap.sigma > full_size_limit &&
                                     std::min(far.sigma, signed_sigma(1)) > highlight_swelling * gap.sigma;
            if ((is_apart || would_swell) && gap.sigma > near.sigma && gap.sigma < far.sigma) {
                bands.push_back(blurred_band(octave, gap, std::exchange(far, gap)));
            }
            behind = slot;
        }
        bands.push_back(blurred_band(octave, near, far));
    }

    [[nodiscard]] Band blurred_band(int octave, BandEdge near, BandEdge far) const {
        const BandEdge low{octave_start(octave)};
        const BandEdge top{octave_start(octave + 1)};
        Band band{.role = Band::Role::blurred,
                  .near = near,
                  .far = far,
                  .top_sigma = std::min(top.sigma + top.half_width(), lens_.sigma(far.sigma > 0 ? 1 : 0, rows_)),
                  .factor = factor_for(octave, slots_between(near, far))};
        band.least_sigma = std::min(low.sigma - low.half_width(), band.top_sigma);
        band.reach = std::max(1, static_cast<int>(std::lround(BandPlan::sigmas * band.top_sigma / band.factor)));
        // On a slope the next band shows nearly the same, so the tails matter only at steps. And the sharper
        // part of a band spreads less far.
        const BandEdge middle{std::clamp(std::copysign(1.35 * low.sigma, far.sigma), near.sigma, far.sigma)};
        const std::array parts{tiles_between(near, middle), tiles_between(middle, far)};
        const std::size_t sharper = far.sigma > 0 ? 0 : 1;
        band.tiles = TileMask(grid_);
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (parts[i].empty()) {
                continue;
            }
            const double sigma = i == sharper ? std::min(std::abs(middle.sigma), band.top_sigma) : band.top_sigma;
            // Whole tiles leave a few pixels of margin anyway.
            const int on_slopes = std::max(static_cast<int>(0.9 * sigma) - 3, 0);
            band.tiles = band.tiles | parts[i].grown(on_slopes, on_slopes) | spread(parts[i] & steps_, sigma);
        }
        return band;
    }

    /// A fill is needed only where the band ends in a step, with something sharper behind it.
    [[nodiscard]] Band fill_behind(Band band) const {
        const TileMask edges =
            tiles_between(band.near, band.far) & past_steps_.with_any(slots_between(band.far, {band.top_sigma}));
        band.role = Band::Role::fill;
        band.near = band.far;
        band.far = {farthest_sigma};
        band.least_sigma = band.top_sigma;
        // The fill shows only through the foreground's thin edge, and under its last 5% it is not missed.
        band.tiles = spread(edges, 0.65 * band.top_sigma);
        return band;
    }

    /// Each step covers all that the next one reads, so nothing left from another band is ever seen.
    void plan_inputs(Band& band) const {
        if (band.role == Band::Role::sharp) {
            return;
        }
        // Pixels are shaded in blocks of four by four, so a region that cuts through blocks saves nothing.
        const int block = 4 * band.factor;
        const int reach = band.reach * band.factor;
        const TileMask members = tiles_between(band.near, band.far);
        band.blurred_down = band.tiles.snapped(block);
        const TileMask across = band.blurred_down.grown(0, reach).snapped(block);
        const TileMask own_steps = steps_ & members.grown(reach, reach);
        band.blurred_across = across & (members | own_steps).grown(reach, 0).snapped(block);
        band.not_blurred_across = across - band.blurred_across;
        const TileMask gathered = band.blurred_across.grown(reach, 0).snapped(block);
        band.averaged = gathered & (detail_ & (members | own_steps)).snapped(block);
        band.sampled = gathered - band.averaged;
        band.near_steps =
            band.role == Band::Role::fill ? TileMask(grid_) : own_steps.grown(reach, reach).snapped(block);
    }

    Size grid_;
    int rows_;
    Lens lens_;

    SlotTiles holding_{grid_};
    SlotTiles past_steps_{grid_};
    TileMask detail_{grid_};
    TileMask steps_;
    std::uint64_t occupied_ = 0;
    std::uint64_t highlight_slots_ = 0;
};

} // namespace

BandPlan plan_bands(std::span<const TileSurvey> survey, Size picture, Lens lens, const TileMask& region) {
    return Planner(survey, picture, lens).plan(region);
}

} // namespace framelab
