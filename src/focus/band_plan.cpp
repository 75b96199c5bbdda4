#include "focus/band_plan.hpp"

#include <bit>
#include <cmath>

namespace framelab {
namespace {

/// Up to this σ a Gaussian leaves 99% of a pixel in place.
constexpr double sharp_limit = 0.3;
/// Up to this σ a band is blurred at full size.
constexpr double full_size_limit = 1.7;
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

class Planner {
public:
    Planner(std::span<const TileSurvey> survey, Size picture, Lens lens, bool shortcuts)
        : survey_(survey), grid_(picture.in_squares(TileMask::tile_side)), rows_(picture.height), lens_(lens),
          shortcuts_(shortcuts) {}

    [[nodiscard]] BandPlan plan() const {
        BandPlan plan{.sigmas = sigmas(), .bands = {}, .changed = TileMask(grid_)};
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

        const TileMask detail =
            TileMask::where(grid_, [&](std::size_t i) { return !shortcuts_ || survey_[i].has_detail != 0; });
        for (const Band& band : layers) {
            if (band.role == Band::Role::blurred && !band.tiles.empty()) {
                plan.changed = plan.changed | (band.tiles & spread(detail, band));
            }
        }
        // A wide fill reaches further, and a narrow one is closer to the truth, so the narrow go on top.
        for (auto band = layers.rbegin(); band->role != Band::Role::sharp; ++band) {
            plan.bands.push_back(fill_behind(*band));
        }
        plan.bands.insert(plan.bands.end(), layers.begin(), layers.end());
        for (Band& band : plan.bands) {
            band.tiles = band.tiles & plan.changed;
        }
        std::erase_if(plan.bands, [](const Band& band) { return band.tiles.empty(); });
        return plan;
    }

private:
    [[nodiscard]] double sigmas() const { return shortcuts_ ? 2.7 : 3; }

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

    [[nodiscard]] static TileMask spread(const TileMask& tiles, const Band& band) {
        const int pixels = band.reach * band.factor + band.factor / 2;
        return tiles.grown(pixels, pixels);
    }

    [[nodiscard]] Band blurred_band(int octave, BandEdge near, BandEdge far) const {
        const BandEdge top{octave_start(octave + 1)};
        Band band{.role = Band::Role::blurred,
                  .near = near,
                  .far = far,
                  .top_sigma = std::min(top.sigma + top.half_width(), lens_.sigma(far.sigma > 0 ? 1 : 0, rows_)),
                  .factor = shortcuts_ ? octave_factor(octave) : 1};
        band.reach = std::max(1, static_cast<int>(std::lround(sigmas() * band.top_sigma / band.factor)));
        band.tiles = spread(tiles_between(near, far), band);
        return band;
    }

    /// A fill is needed only where the band ends in a step, with something sharper behind it.
    [[nodiscard]] Band fill_behind(Band band) const {
        const std::uint64_t own = slots_between(band.near, band.far);
        const std::uint64_t sharper = slots_between(band.far, {band.top_sigma});
        const TileMask steps = TileMask::where(grid_, [&](std::size_t i) {
            const std::uint64_t slots = survey_[i].slots;
            const std::uint64_t past_first_run = slots & (slots + (slots & (~slots + 1)));
            return (slots & own) != 0 && (past_first_run & sharper) != 0;
        });
        band.role = Band::Role::fill;
        band.near = band.far;
        band.far = {beyond_any_sigma};
        band.tiles = spread(steps, band);
        return band;
    }

    std::span<const TileSurvey> survey_;
    Size grid_;
    int rows_;
    Lens lens_;
    bool shortcuts_;
};

} // namespace

BandPlan plan_bands(std::span<const TileSurvey> survey, Size picture, Lens lens, bool shortcuts) {
    return Planner(survey, picture, lens, shortcuts).plan();
}

} // namespace framelab
