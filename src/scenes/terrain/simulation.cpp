#include "scenes/terrain/simulation.hpp"

#include "core/text.hpp"
#include "mesh/landscape.hpp"
#include "platform/clock.hpp"
#include "platform/parallel.hpp"
#include "run/stored_state.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace framelab::terrain {
namespace {

World load_world(const Options& world, const BuildOptions& options, Progress& progress) {
    const std::string& path = world.mesh;
    LoadedOctree loaded;
    if (path.empty()) {
        progress.report("Generating", 0);
        loaded.build_time = time_taken([&] {
            Mesh mesh = generate_landscape(world.detail);
            orient(mesh, {.height_scale = options.orientation.height_scale});
            progress.report("Building the octree", 0.8);
            loaded.tree = build_octree(std::move(mesh), options.max_triangles, all_cores());
        });
    } else {
        const std::string& folder = world.cache_dir;
        loaded = load_octree_cached(path, options, folder.empty() ? default_cache_folder() : Path(folder), progress);
    }
    return {loaded, Flight(loaded.tree), path.empty()};
}

} // namespace

void set_free_camera(Settings& settings, const Pose& pose) {
    settings.set(&Options::camera, CameraMode::free);
    settings.set(&Options::eye_x, pose.eye.x);
    settings.set(&Options::eye_y, pose.eye.y);
    settings.set(&Options::eye_z, pose.eye.z);
    settings.set(&Options::heading, std::remainder(pose.heading_degrees, 360));
    settings.set(&Options::pitch, pose.pitch_degrees);
}

Terrain::Terrain(const Settings& settings, const Loader& loader) {
    const auto options = settings.as<Options>();
    const auto tree = settings.as<TreeOptions>();
    const std::string key =
        fmt::format("terrain {} {} {} {} {} {}", AssetStore::key_of(options.mesh), options.detail, tree.max_triangles,
                    static_cast<int>(tree.up), tree.height_scale, options.cache_dir);
    world_ = loader.store.get<World>(key, [&] { return load_world(options, tree.for_building(), loader.progress); });
}

void Terrain::configure(const Settings& settings) {
    const auto options = settings.as<Options>();
    size_ = settings.as<PictureOptions>().size;
    culling_ = options.culling;
    // Before a free camera takes over, so that a run which starts both frozen and free looks at the loop's frustum.
    frozen_ = options.freeze ? std::optional(frozen_.value_or(pose())) : std::nullopt;
    free_pose_.reset();
    if (options.camera == CameraMode::free) {
        free_pose_ = {{options.eye_x, options.eye_y, options.eye_z}, options.heading, options.pitch};
    }
}

Visible Terrain::visible() const {
    const Octree& tree = world_->loaded.tree;
    return culling_ ? cull(tree, Frustum(frozen_.value_or(pose()).to_clip(size_) * world_->flight.to_fitted()))
                    : everything(tree);
}

Json Terrain::readings() const {
    const Visible seen = visible();
    return {{"triangles", world_->loaded.tree.triangles.size()},
            {"submitted", seen.triangles},
            {"nodes_visited", seen.nodes_visited},
            {"draw_ranges", seen.ranges.size()},
            {"cache", std::array{"none", "hit", "miss"}.at(static_cast<std::size_t>(world_->loaded.cache))}};
}

std::vector<double> Terrain::plotted() const {
    return {static_cast<double>(world_->loaded.tree.triangles.size()), static_cast<double>(visible().triangles)};
}

Json Terrain::state() const {
    if (!frozen_) {
        return {{"frozen", nullptr}};
    }
    return {
        {"frozen", {frozen_->eye.x, frozen_->eye.y, frozen_->eye.z, frozen_->heading_degrees, frozen_->pitch_degrees}}};
}

void Terrain::restore(const Json& state, const Frame& frame) {
    if (const Json& pose = state.at("frozen"); frozen_ && !pose.is_null()) {
        frozen_ = Pose{{stored_number(pose.at(0), 10), stored_number(pose.at(1), 10), stored_number(pose.at(2), 10)},
                       stored_number(pose.at(3), 720),
                       stored_number(pose.at(4), 89)};
    }
    time_ = frame.time;
}

} // namespace framelab::terrain
