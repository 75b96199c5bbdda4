#pragma once

#include "demo/dof/blur_law.hpp"
#include "demo/dof/tiled/tile_mask.hpp"

#include <span>

// The post-pass cuts a picture into bands by signed σ, negative in front of the focus, each an octave wide. It blurs
// each band alone, at a resolution that suits it, and lays them over each other from far to near. This plans that work.

namespace framelab {

/// What a tile holds.
struct TileSurvey {
    std::uint64_t slots = 0; ///< bit n: a position from n/64 to (n + 1)/64
    std::int32_t has_detail = 0;
    std::int32_t highlight = 0; ///< 1 + the slot of a pixel that is brighter than white, if there is one
};

/// Where a band starts or ends, in signed σ. Pixels near it belong partly to both sides.
struct BandEdge {
    double sigma = 0;
    [[nodiscard]] double half_width() const { return std::max(0.05, 0.06 * std::abs(sigma)); }
};

struct Band {
    enum class Role {
        sharp,
        blurred,
        /// Stands in for what a blurred foreground hides: all that is behind it, smeared as wide as its edge.
        fill,
    };

    Role role = Role::sharp;
    BandEdge near{};
    BandEdge far{};
    double least_sigma = 0; ///< in pixels
    double top_sigma = 0;
    int factor = 1;                ///< it is blurred at 1/factor of the picture's size
    int reach = 0;                 ///< of the blur, in texels of that size
    TileMask tiles{};              ///< where it is laid over the picture
    TileMask blurred_down{};       ///< at least those
    TileMask at_bottom{};          ///< those of its tiles that are accumulated, where no earlier band lies
    TileMask above{};              ///< and where one does
    TileMask blurred_across{};     ///< what blurring down reads
    TileMask not_blurred_across{}; ///< and this too, where the band has nothing to blur
    TileMask averaged{};           ///< what blurring across reads: every pixel counts here
    TileMask sampled{};            ///< and here one stands for its neighbours
    TileMask near_steps{};         ///< where a pixel outside the band says nothing of the band's σ
};

/// Tiles that lie under the same few shrunken bands and no other, so that one pass can finish them.
struct Stack {
    static constexpr std::size_t most_bands = 3;
    std::vector<std::size_t> bands; ///< from the bottom up
    TileMask tiles;
};

struct BandPlan {
    static constexpr double sigmas = 2.5; ///< how far a Gaussian's taps go
    std::vector<Band> bands;              ///< from the bottom up
    TileMask changed;                     ///< elsewhere the picture stays as it is
    std::vector<Stack> stacks;
    TileMask accumulated; ///< the changed tiles that are in no stack, where bands are laid one at a time
};

/// Tiles with no detail in reach are left alone, and so are those outside `region`.
[[nodiscard]] BandPlan plan_bands(std::span<const TileSurvey> survey, Size picture, Lens lens, const TileMask& region);

} // namespace framelab
