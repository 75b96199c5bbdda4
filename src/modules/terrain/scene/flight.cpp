#include "modules/terrain/scene/flight.hpp"

#include "engine/timing/percentile.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>

namespace framelab::terrain {
namespace {

constexpr Duration lap_time = 60s;
constexpr int loop_samples = 96;
constexpr double loop_radius = 0.55;
constexpr double clearance = 0.05;

/// The box of the mesh without its strays: leaves far larger than most, or far from the rest.
Bounds main_bounds(const Octree& tree) {
    std::vector<const Node*> leaves;
    std::vector<double> sizes;
    for (const Node& node : tree.nodes) {
        if (node.is_leaf()) {
            leaves.push_back(&node);
            sizes.push_back(glm::length(node.box.extent()));
        }
    }
    const double usual = median(sizes) * std::sqrt(static_cast<double>(leaves.size()));
    const glm::dvec3 middle = leaves[leaves.size() / 2]->box.centre();
    Bounds bounds;
    std::size_t kept = 0;
    for (const Node* leaf : leaves) {
        if (glm::distance(leaf->box.centre(), middle) + glm::length(leaf->box.extent()) <= 30 * usual) {
            bounds.include(leaf->box);
            kept += leaf->triangle_count;
        }
    }
    return kept * 10 >= tree.triangles.size() * 9 ? bounds : tree.nodes[0].box;
}

/// Judged by some of the triangles, since a terrain may have millions.
bool is_closed(const Octree& tree) {
    std::vector<Triangle> sample;
    for (std::size_t i = 0; i < tree.triangles.size(); i += tree.triangles.size() / 50'000 + 1) {
        sample.push_back(tree.triangles[i]);
    }
    return one_sidedness(tree.positions, sample, 1) < 0.1;
}

} // namespace

glm::dvec3 Pose::forward() const {
    const double heading = glm::radians(heading_degrees);
    const double pitch = glm::radians(pitch_degrees);
    return {std::sin(heading) * std::cos(pitch), std::sin(pitch), -std::cos(heading) * std::cos(pitch)};
}

glm::dmat4 Pose::to_clip(Size picture, double far) const {
    const double aspect = static_cast<double>(picture.width) / picture.height;
    return glm::perspective(glm::radians(field_of_view_degrees), aspect, 0.004, far) *
           glm::lookAt(eye, eye + forward(), {0, 1, 0});
}

Flight::Flight(const Octree& tree) {
    const Bounds bounds = main_bounds(tree);
    const glm::dvec3 extent = bounds.extent();
    centre_ = bounds.centre();
    scale_ = 2 / std::max({extent.x, extent.y, extent.z, 1e-30});
    half_size_ = extent * (scale_ / 2);
    if (half_size_.y > 0.5 || std::min(half_size_.x, half_size_.z) < 0.2 || tree.triangles.size() < 3000 ||
        is_closed(tree)) {
        return;
    }

    std::vector<double> ground(loop_samples, -half_size_.y);
    for (int i = 0; i < loop_samples; ++i) {
        const glm::dvec3 place = on_loop(static_cast<double>(i) / loop_samples);
        for (const Node& node : tree.nodes) {
            const glm::dvec3 gap = glm::abs(fitted(node.box.centre()) - place) - node.box.extent() * (scale_ / 2);
            if (node.is_leaf() && std::max(gap.x, gap.z) < clearance / 2) {
                ground[i] = std::max(ground[i], std::min(fitted(node.box.high).y, half_size_.y));
            }
        }
    }
    // The mean of running maxima of the same width is smooth, and never below the ground.
    constexpr int reach = 5;
    for (int i = 0; i < loop_samples; ++i) {
        double sum = 0;
        for (int j = i - reach; j <= i + reach; ++j) {
            double highest = -1;
            for (int k = j - reach; k <= j + reach; ++k) {
                highest = std::max(highest, ground[(k + loop_samples) % loop_samples]);
            }
            sum += highest;
        }
        heights_.push_back(sum / (2 * reach + 1) + clearance);
    }
}

glm::dvec3 Flight::on_loop(double turns) const {
    const double angle = glm::two_pi<double>() * turns;
    return glm::dvec3(-std::cos(angle), 0, -std::sin(angle)) * half_size_ * loop_radius;
}

Pose Flight::pose_at(Duration time) const {
    const double turns = in_seconds(time % lap_time) / in_seconds(lap_time);
    if (heights_.empty()) {
        Pose pose{.heading_degrees = 360 * turns + 130, .pitch_degrees = -20};
        pose.eye = -2.6 * std::max(glm::length(half_size_), 1.0) * pose.forward();
        return pose;
    }
    const double along = turns * loop_samples;
    const auto sample = static_cast<std::size_t>(along);
    glm::dvec3 eye = on_loop(turns);
    eye.y = std::lerp(heights_[sample % loop_samples], heights_[(sample + 1) % loop_samples],
                      along - static_cast<double>(sample));
    // Turned inward from the way it flies, where there is more to see.
    return {eye, 360 * turns + 42, -14};
}

glm::dmat4 Flight::to_fitted() const {
    return glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(scale_)), -centre_);
}

} // namespace framelab::terrain
