// The settings of `terrain`, the scene about culling with an octree.
#pragma once

#include "engine/run/scene.hpp"
#include "modules/terrain/octree/load.hpp"

namespace framelab::terrain {

enum class CameraMode { loop, free };

struct Options {
    std::string mesh;
    bool culling = true;
    std::string lod;
    bool level_colours = false;
    bool wireframe = false;
    bool freeze = false;
    bool leaf_colours = false;
    std::optional<std::uint32_t> boxes;
    int detail = 0;
    bool antialias = true;
    std::string cache_dir;
    CameraMode camera = CameraMode::loop;
    double eye_x = 0;
    double eye_y = 0;
    double eye_z = 0;
    double heading = 0;
    double pitch = 0;
};

[[nodiscard]] Scene describe();
[[nodiscard]] std::unique_ptr<View> make_view(Renderer& renderer);
/// The rows of BuildOptions, for the scene and for `octree build`.
[[nodiscard]] Table build_settings();

} // namespace framelab::terrain
