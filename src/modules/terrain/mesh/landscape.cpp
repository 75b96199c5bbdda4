#include "modules/terrain/mesh/landscape.hpp"

#include "engine/core/random.hpp"
#include "engine/platform/parallel.hpp"

#include <cmath>

namespace framelab::terrain {
namespace {

/// Smooth noise from -1 to 1, with features one unit wide.
float value_noise(glm::vec2 place, std::uint64_t seed) {
    const glm::ivec2 cell = glm::floor(place);
    const glm::vec2 within = place - glm::vec2(cell);
    const glm::vec2 eased = within * within * within * (within * (within * 6.0F - 15.0F) + 10.0F);
    const auto at = [&](int dx, int dy) {
        return static_cast<float>(random_share(seed, static_cast<std::int64_t>(cell.y + dy) * 100'003 + cell.x + dx));
    };
    return 2 * glm::mix(glm::mix(at(0, 0), at(1, 0), eased.x), glm::mix(at(0, 1), at(1, 1), eased.x), eased.y) - 1;
}

/// Ridges, each finer octave weighted by the one before, so that peaks are rough and valleys smooth.
float height_at(glm::vec2 share) {
    const glm::mat2 turn_and_double(1.6F, 1.2F, -1.2F, 1.6F);
    glm::vec2 place = share * 4.2F + 0.25F * glm::vec2(value_noise(share * 6.0F, 21), value_noise(share * 6.0F, 22));
    float sum = 0;
    float amplitude = 1;
    float weight = 1;
    for (std::uint64_t octave = 0; octave < 7; ++octave) {
        const float noise = value_noise(place, 5 + octave);
        const float ridge = 1 - std::sqrt(noise * noise + 0.01F);
        sum += amplitude * weight * ridge * ridge;
        weight = glm::clamp(1.7F * weight * ridge * ridge, 0.25F, 1.0F);
        amplitude *= 0.46F;
        place = turn_and_double * place;
    }
    // High ground at the rim hides where the land ends.
    const float rim = glm::smoothstep(0.15F, 0.5F, glm::length(share - 0.5F));
    const float above_water = sum * (38 + 34 * rim) - 24 + 16 * rim;
    // A lake's bed keeps the shore's slope for a little way. Cut off flat, the shore would follow the grid in steps.
    constexpr float lake_depth = 2;
    return landscape_water_level + (above_water > 0 ? above_water : lake_depth * std::tanh(above_water / lake_depth));
}

} // namespace

Mesh generate_landscape(int cells) {
    const Size grid{cells + 1, cells + 1};
    std::vector<float> heights(grid.area());
    parallel_for(grid.height, all_cores(), [&](std::size_t z) {
        for (int x = 0; x < grid.width; ++x) {
            heights[z * grid.width + x] = height_at(glm::vec2(x, z) / static_cast<float>(cells));
        }
    });
    return mesh_from_heights(grid, heights, glm::vec2(1000 / static_cast<float>(cells)));
}

} // namespace framelab::terrain
