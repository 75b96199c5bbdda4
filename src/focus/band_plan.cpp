#include "focus/band_plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace framelab {
namespace {

/// Up to this σ a Gaussian leaves 93% of a pixel in place.
constexpr double sharp_limit = 0.35;
/// Up to this σ a band is blurred at full size.
constexpr double full_size_limit = 1.3;
constexpr double beyond_any_sigma = 1e5;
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

class Planner {
public:
    Planner(std::span<const TileSurvey> survey, Size picture, Lens lens, bool shortcuts)
        : survey_(survey), grid_(picture.in_squares(TileMask::tile_side)), rows_(picture.height), lens_(lens),
          shortcuts_(shortcuts),
          detail_(TileMask::where(grid_, [&](std::size_t i) { return !shortcuts || survey[i].has_detail != 0; })),
          steps_(TileMask::where(grid_, [&](std::size_t i) { return past_a_step(survey[i].slots) != 0; }).grown(1, 1)) {
        for (const TileSurvey& tile : survey) {
            occupied_ |= tile.slots;
        }
    }

    [[nodiscard]] BandPlan plan() const {
        int octaves = 1;
        while (octave_start(octaves) * 0.9 < std::max(-signed_sigma(0), signed_sigma(1))) {
            ++octaves;
        }
        std::vector<Band> layers;
        for (int n = octaves - 1; n >= 0; --n) {
            layers.push_back(blurred_band(n, {octave_start(n)}, {octave_start(n + 1)}));
        }
        layers.push_back(
            {.near = {-sharp_limit}, .far = {sharp_limit}, .tiles = tiles_between({-sharp_limit}, {sharp_limit})});
        for (int n = 0; n < octaves; ++n) {
            layers.push_back(blurred_band(n, {-octave_start(n + 1)}, {-octave_start(n)}));
        }

        BandPlan plan{.sigmas = sigmas(), .bands = {}, .changed = TileMask(grid_)};
        for (const Band& band : layers) {
            if (band.role == Band::Role::blurred && !band.tiles.empty()) {
                plan.changed = plan.changed | (band.tiles & spread(detail_, band.top_sigma));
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
        TileMask laid(grid_);
        for (Band& band : plan.bands) {
            band.at_bottom = band.tiles - laid;
            laid = laid | band.tiles;
        }
        TileMask covered(grid_);
        for (auto band = plan.bands.rbegin(); band != plan.bands.rend(); ++band) {
            band->on_top = band->tiles - covered;
            covered = covered | band->tiles;
            plan_inputs(*band);
        }
        return plan;
    }

private:
    [[nodiscard]] double sigmas() const { return shortcuts_ ? 2.5 : 3; }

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
        const std::uint64_t slots = slots_between(near, far);
        return TileMask::where(grid_, [&](std::size_t i) { return (survey_[i].slots & slots) != 0; });
    }

    [[nodiscard]] TileMask spread(const TileMask& tiles, double sigma) const {
        const auto pixels = static_cast<int>(std::lround(sigmas() * sigma));
        return tiles.grown(std::max(pixels, 1), std::max(pixels, 1));
    }

    /// A slope passes the sharp end of an octave in a few rows. A flat layer may lie wholly there, so it shrinks less.
    [[nodiscard]] int factor_for(int octave, std::uint64_t slots) const {
        const bool on_a_slope = (slots & occupied_ & (occupied_ << 1 | occupied_ >> 1)) != 0;
        return on_a_slope ? octave_factor(octave) : 1 << std::max(octave - 1, 0);
    }

    [[nodiscard]] Band blurred_band(int octave, BandEdge near, BandEdge far) const {
        const BandEdge low{octave_start(octave)};
        const BandEdge top{octave_start(octave + 1)};
        Band band{.role = Band::Role::blurred,
                  .near = near,
                  .far = far,
                  .top_sigma = std::min(top.sigma + top.half_width(), lens_.sigma(far.sigma > 0 ? 1 : 0, rows_)),
                  .factor = shortcuts_ ? factor_for(octave, slots_between(near, far)) : 1};
        band.least_sigma = std::min(low.sigma - low.half_width(), band.top_sigma);
        band.reach = std::max(1, static_cast<int>(std::lround(sigmas() * band.top_sigma / band.factor)));
        // On a slope the next band shows nearly the same, so the tails matter only at steps. And the sharper
        // part of a band spreads less far.
        const double on_slopes = shortcuts_ ? 0.36 : 1;
        const BandEdge middle{std::copysign(1.35 * low.sigma, far.sigma)};
        const std::array parts{tiles_between(near, middle), tiles_between(middle, far)};
        const std::size_t sharper = far.sigma > 0 ? 0 : 1;
        band.tiles = TileMask(grid_);
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (parts[i].empty()) {
                continue;
            }
            const double sigma = i == sharper ? std::min(std::abs(middle.sigma), band.top_sigma) : band.top_sigma;
            band.tiles = band.tiles | spread(parts[i], on_slopes * sigma) | spread(parts[i] & steps_, sigma);
        }
        return band;
    }

    /// A fill is needed only where the band ends in a step, with something sharper behind it.
    [[nodiscard]] Band fill_behind(Band band) const {
        const std::uint64_t own = slots_between(band.near, band.far);
        const std::uint64_t sharper = slots_between(band.far, {band.top_sigma});
        const TileMask edges = TileMask::where(grid_, [&](std::size_t i) {
            return (survey_[i].slots & own) != 0 && (past_a_step(survey_[i].slots) & sharper) != 0;
        });
        band.role = Band::Role::fill;
        band.near = band.far;
        band.far = {beyond_any_sigma};
        band.least_sigma = band.top_sigma;
        // The fill shows only through the foreground's thin edge, and under its last 5% it is not missed.
        band.tiles = spread(edges, shortcuts_ ? 0.65 * band.top_sigma : band.top_sigma);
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
        band.blurred_across = shortcuts_ ? across & (members | own_steps).grown(reach, 0).snapped(block) : across;
        band.not_blurred_across = across - band.blurred_across;
        const TileMask gathered = band.blurred_across.grown(reach, 0).snapped(block);
        band.averaged = shortcuts_ ? gathered & (detail_ & (members | own_steps)).snapped(block) : gathered;
        band.sampled = gathered - band.averaged;
        band.near_steps =
            band.role == Band::Role::fill ? TileMask(grid_) : own_steps.grown(reach, reach).snapped(block);
    }

    std::span<const TileSurvey> survey_;
    Size grid_;
    int rows_;
    Lens lens_;
    bool shortcuts_;
    TileMask detail_;
    TileMask steps_;
    std::uint64_t occupied_ = 0;
};

} // namespace

BandPlan plan_bands(std::span<const TileSurvey> survey, Size picture, Lens lens, bool shortcuts) {
    return Planner(survey, picture, lens, shortcuts).plan();
}

} // namespace framelab
