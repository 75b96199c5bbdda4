#include "modules/terrain/scene/simulation.hpp"

#include "engine/core/text.hpp"
#include "engine/run/archive.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <cmath>

namespace framelab::terrain {
void set_free_camera(Settings& settings, const Pose& pose) {
    settings.set(&Options::camera, CameraMode::free);
    settings.set(&Options::eye_x, pose.eye.x);
    settings.set(&Options::eye_y, pose.eye.y);
    settings.set(&Options::eye_z, pose.eye.z);
    settings.set(&Options::heading, std::remainder(pose.heading_degrees, 360));
    settings.set(&Options::pitch, pose.pitch_degrees);
}

Terrain::Terrain(const Settings& settings, const Loader& loader)
    : is_for_window_(loader.is_for_window), world_(load_world(settings, loader)) {
    configure(settings);
    if (error_pixels_ && !is_for_window_) {
        world_->levels->wait(loader.progress);
    }
}

void Terrain::configure(const Settings& settings) {
    const auto options = settings.as<Options>();
    constexpr std::size_t most_without_levels = 200'000;
    const bool is_large = world_->loaded.tree.triangles.size() > most_without_levels;
    error_pixels_ = options.lod == "auto" && is_large ? 1 : parse_number(options.lod);
    size_ = settings.as<PictureOptions>().size;
    culling_ = options.culling;
    // Before a free camera takes over, so that a run which starts both frozen and free looks at the loop's frustum.
    frozen_ = options.freeze ? std::optional(frozen_.value_or(pose())) : std::nullopt;
    free_pose_.reset();
    if (options.camera == CameraMode::free) {
        free_pose_ = {{options.eye_x, options.eye_y, options.eye_z}, options.heading, options.pitch};
    }
}

Selection Terrain::select(bool wait) const {
    const Octree& tree = world_->loaded.tree;
    const Pose from = frozen_.value_or(pose());
    const Frustum frustum(from.to_clip(size_) * world_->flight.to_fitted());
    Selection selection{.tree = &tree, .visible = culling_ ? cull(tree, frustum) : everything(tree)};
    if (!error_pixels_ || (is_for_window_ && !wait && awaits_levels())) {
        selection.submitted = selection.visible.triangles;
        selection.draws = selection.visible.ranges.size();
        return selection;
    }
    Progress unshown;
    selection.tree = &world_->levels->wait(unshown);
    const double pixel = 2 * std::tan(glm::radians(field_of_view_degrees) / 2) / size_.height;
    selection.pieces = choose_levels(*selection.tree, {world_->flight.unfitted(from.eye), *error_pixels_ * pixel},
                                     culling_ ? std::optional(frustum) : std::nullopt);
    for (const Piece& piece : selection.pieces) {
        selection.submitted += piece.in_view ? piece.triangles.count : 0;
        selection.draws += piece.in_view ? 1 : 0;
    }
    return selection;
}

Json Terrain::readings() const {
    const Selection selection = select();
    return {{"triangles", world_->loaded.tree.triangles.size()},
            {"submitted", selection.submitted},
            {"nodes_visited", selection.visible.nodes_visited},
            {"draw_ranges", selection.draws},
            {"cache", std::array{"none", "hit", "miss"}.at(static_cast<std::size_t>(world_->loaded.cache))},
            {"after_culling", selection.visible.triangles}};
}

std::vector<double> Terrain::plotted() const {
    return {static_cast<double>(world_->loaded.tree.triangles.size()), static_cast<double>(select().submitted)};
}

void Terrain::archive(const Archive& state, const Frame& frame) {
    if (frozen_ && state.has("frozen")) {
        const Archive pose = state["frozen"];
        for (int axis = 0; axis < 3; ++axis) {
            pose.item(axis).value(frozen_->eye[axis], 10);
        }
        pose.item(3).value(frozen_->heading_degrees, 720);
        pose.item(4).value(frozen_->pitch_degrees, 89);
    }
    time_ = frame.time;
}

} // namespace framelab::terrain
