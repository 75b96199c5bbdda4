// The options of the depth-of-field pass.
#pragma once

#include "demo/dof/blur_law.hpp"

namespace framelab {

enum class Quality {
    fast,      ///< shrinks as far as the blur allows, so that its cost does not grow with σ
    reference, ///< the textbook: full resolution, separable, one fetch a tap, out to 3σ
};

/// Whether the pass that is tuned for software renderers stands in for the plain one.
enum class TileChoice { automatic, on, off };

/// What the post-pass puts out: its picture, or a look at its input.
enum class PassView { picture, depth, blur };

struct PassOptions {
    Lens lens;
    Quality quality = Quality::fast;
    TileChoice tiles = TileChoice::automatic;
    PassView view = PassView::picture;
    bool has_highlights = false; ///< brighter than white, by up to `brightest_highlight`
    bool operator==(const PassOptions&) const = default;
};

/// In linear light.
constexpr float brightest_highlight = 8;

} // namespace framelab
