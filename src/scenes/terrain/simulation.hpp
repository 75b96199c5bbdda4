#pragma once

#include "octree/cull.hpp"
#include "octree/load.hpp"
#include "scenes/terrain/flight.hpp"
#include "scenes/terrain/scene.hpp"

#include <memory>
#include <optional>

namespace framelab::terrain {

/// Makes the camera stand at `pose`.
void set_free_camera(Settings& settings, const Pose& pose);

struct World {
    LoadedOctree loaded;
    Flight flight;
    bool generated = false;
};

class Terrain final : public CopyableSimulation<Terrain> {
public:
    Terrain(const Settings& settings, const Loader& loader);

    void configure(const Settings& settings) override;
    void step(const Frame& frame) override { time_ = frame.time; }
    [[nodiscard]] Json readings() const override;
    [[nodiscard]] Json state() const override;
    void restore(const Json& state, const Frame& frame) override;
    [[nodiscard]] std::vector<double> plotted() const override;
    [[nodiscard]] std::vector<std::string> notes() const override { return world_->loaded.notes; }

    [[nodiscard]] const std::shared_ptr<const World>& world() const { return world_; }
    [[nodiscard]] Pose pose() const { return free_pose_ ? *free_pose_ : world_->flight.pose_at(time_); }
    /// Where the frustum was left, if it is frozen.
    [[nodiscard]] const std::optional<Pose>& frozen() const { return frozen_; }
    [[nodiscard]] Visible visible() const;

private:
    std::shared_ptr<const World> world_;
    Size size_;
    bool culling_ = true;
    std::optional<Pose> free_pose_;
    std::optional<Pose> frozen_;
    Duration time_{};
};

} // namespace framelab::terrain
