// What moves in `terrain`, which is the camera.
#pragma once

#include "modules/terrain/octree/levels.hpp"
#include "modules/terrain/scene/world.hpp"

#include <memory>
#include <optional>

namespace framelab::terrain {

/// Makes the camera stand at `pose`.
void set_free_camera(Settings& settings, const Pose& pose);

/// What a picture draws.
struct Selection {
    const Octree* tree = nullptr; ///< with its levels, if any are used
    Visible visible{};            ///< by culling alone
    std::vector<Piece> pieces{};  ///< none without levels
    std::size_t submitted = 0;
    std::size_t draws = 0;
};

class Terrain final : public CopyableSimulation<Terrain> {
public:
    Terrain(const Settings& settings, const Loader& loader);

    void configure(const Settings& settings) override;
    void step(const Frame& frame) override { time_ = frame.time; }
    [[nodiscard]] Json readings() const override;
    void add_to(Footprint& footprint) const override {
        // Its levels of detail, which may come later, take about as much again.
        const Octree& whole = world_->loaded.tree;
        footprint[world_.get()] = 2 * (whole.positions.size_bytes() + whole.triangles.size_bytes());
    }
    void archive(const Archive& state, const Frame& frame) override;
    [[nodiscard]] std::vector<double> plotted() const override;
    [[nodiscard]] std::vector<std::string> notes() const override {
        std::vector<std::string> all = world_->loaded.notes;
        all.insert(all.end(), world_->loaded.cache_notes.begin(), world_->loaded.cache_notes.end());
        return all;
    }

    [[nodiscard]] std::optional<double> present_value(const Setting& row) const override {
        return row.field.is(&Options::lod) ? error_pixels_ : std::nullopt;
    }

    [[nodiscard]] const std::shared_ptr<const World>& world() const { return world_; }
    [[nodiscard]] Pose pose() const { return free_pose_ ? *free_pose_ : world_->flight.pose_at(time_); }
    /// Where the frustum was left, if it is frozen.
    [[nodiscard]] const std::optional<Pose>& frozen() const { return frozen_; }
    /// What to draw. It has no levels until they are ready, unless it is to `wait`. Outside the window it always does.
    [[nodiscard]] Selection select(bool wait = false) const;
    [[nodiscard]] bool awaits_levels() const { return error_pixels_ && world_->levels->tree() == nullptr; }

private:
    std::optional<double> error_pixels_;
    bool is_for_window_;
    std::shared_ptr<const World> world_;
    Size size_;
    bool culling_ = true;
    std::optional<Pose> free_pose_;
    std::optional<Pose> frozen_;
    Duration time_{};
};

} // namespace framelab::terrain
