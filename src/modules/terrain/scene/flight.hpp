#pragma once

#include "engine/core/size.hpp"
#include "engine/core/time.hpp"
#include "modules/terrain/octree/octree.hpp"

// Cameras live in a fitted space: the terrain's centre at the origin, and its longest half side one unit.

namespace framelab::terrain {

constexpr double field_of_view_degrees = 45;

struct Pose {
    glm::dvec3 eye{};
    double heading_degrees = 0; ///< clockwise from north, which is −z
    double pitch_degrees = 0;

    [[nodiscard]] glm::dvec3 forward() const;
    [[nodiscard]] glm::dmat4 to_clip(Size picture, double far = 12) const;
};

/// Fits any mesh, and plans a loop over it; around it, if it is closed, or too tall, narrow or coarse to be a terrain.
class Flight {
public:
    explicit Flight(const Octree& tree);

    [[nodiscard]] Pose pose_at(Duration time) const;
    [[nodiscard]] glm::dvec3 centre() const { return centre_; }
    [[nodiscard]] double scale() const { return scale_; }
    /// The fitted mesh reaches this far to either side of the origin.
    [[nodiscard]] glm::dvec3 half_size() const { return half_size_; }
    [[nodiscard]] glm::dvec3 fitted(glm::dvec3 point) const { return (point - centre_) * scale_; }
    [[nodiscard]] glm::dvec3 unfitted(glm::dvec3 point) const { return point / scale_ + centre_; }
    [[nodiscard]] glm::dmat4 to_fitted() const;

private:
    [[nodiscard]] glm::dvec3 on_loop(double turns) const;

    glm::dvec3 centre_{};
    double scale_ = 1;
    glm::dvec3 half_size_{};
    std::vector<double> heights_; ///< of the eye, evenly around the loop
};

} // namespace framelab::terrain
