#pragma once

#include "engine/render/colour.hpp"
#include "modules/terrain/octree/levels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace framelab::terrain {

/// A colour for each level, from full detail to the coarsest.
constexpr std::array<Colour, 7> level_colours{
    {{0x5c86e0}, {0x45c2cc}, {0x62c46a}, {0xd4cc52}, {0xdd9345}, {0xd65a55}, {0xb068cf}}};

[[nodiscard]] inline Colour colour_of_level(const Octree& tree, const Piece& piece) {
    constexpr double usual_step = 2.4; // a level's children have this many times its triangles
    const double coarseness = static_cast<double>(tree.nodes[piece.node].triangle_count) / piece.triangles.count;
    const double level = std::round(std::log(coarseness) / std::log(usual_step));
    return level_colours.at(static_cast<std::size_t>(std::clamp<double>(level, 0, level_colours.size() - 1)));
}

} // namespace framelab::terrain
