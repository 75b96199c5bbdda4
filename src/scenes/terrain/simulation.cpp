#include "scenes/terrain/simulation.hpp"

#include "core/parallel.hpp"
#include "core/text.hpp"
#include "mesh/landscape.hpp"
#include "scenes/stored_state.hpp"
#include "timing/clock.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace framelab::terrain {
namespace {

constexpr double walking_speed = 0.35; // fitted units a second
constexpr double seconds_per_notch = 0.2;

World load_world(const Settings& settings, Progress& progress) {
    const BuildOptions options = build_options(settings);
    const std::string& path = settings.text("mesh");
    LoadedOctree loaded;
    if (path.empty()) {
        progress.report("Generating", 0);
        loaded.build_time = time_taken([&] {
            Mesh mesh = generate_landscape(settings.integer("detail"));
            orient(mesh, {.height_scale = options.orientation.height_scale});
            progress.report("Building the octree", 0.8);
            loaded.tree = build_octree(std::move(mesh), options.max_triangles, all_cores());
        });
    } else {
        const std::string& folder = settings.text("cache-dir");
        loaded = load_octree_cached(path, options, folder.empty() ? default_cache_folder() : Path(folder), progress);
    }
    return {loaded, Flight(loaded.tree), path.empty()};
}

std::optional<Pose> free_camera(const Settings& settings) {
    if (settings.text("camera") != "free") {
        return std::nullopt;
    }
    return Pose{{settings.number("eye-x"), settings.number("eye-y"), settings.number("eye-z")},
                settings.number("heading"),
                settings.number("pitch")};
}

} // namespace

void set_free_camera(Settings& settings, const Pose& pose) {
    settings.set("camera", "free");
    settings.set_number("eye-x", pose.eye.x);
    settings.set_number("eye-y", pose.eye.y);
    settings.set_number("eye-z", pose.eye.z);
    settings.set_number("heading", std::remainder(pose.heading_degrees, 360));
    settings.set_number("pitch", pose.pitch_degrees);
}

Terrain::Terrain(const Settings& settings, const Loader& loader) {
    std::string key = "terrain " + AssetStore::key_of(settings.text("mesh"));
    for (const char* name : {"detail", "max-triangles", "up", "height-scale", "cache-dir"}) {
        key += ' ' + settings.text(name);
    }
    world_ = loader.store.get<World>(key, [&] { return load_world(settings, loader.progress); });
}

void Terrain::configure(const Settings& settings) {
    size_ = settings.size("size");
    culling_ = settings.is_on("culling");
    // Before a free camera takes over, so that a run which starts both frozen and free looks at the loop's frustum.
    frozen_ = settings.is_on("freeze") ? std::optional(frozen_.value_or(pose())) : std::nullopt;
    free_pose_ = free_camera(settings);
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

std::vector<std::string> Terrain::status() const {
    const LoadedOctree& loaded = world_->loaded;
    const auto time = [](std::optional<Duration> taken, const char* otherwise) {
        return taken ? fmt::format("{:.1f} ms", in_milliseconds(*taken)) : otherwise;
    };
    if (world_->generated) {
        return {"Generate and build: " + time(loaded.build_time, "")};
    }
    return {"Parse and build: " + time(loaded.build_time, "done beforehand"),
            "Load the saved tree: " + time(loaded.load_time, "next time")};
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

void Terrain::handle(const Input& input, Settings& settings) const {
    if (input.type == Input::Type::press || input.type == Input::Type::click) {
        return;
    }
    Pose next = free_camera(settings).value_or(pose());
    const glm::dvec3 walked = glm::dvec3(input.walked) + glm::dvec3(0, 0, input.notches * seconds_per_notch);
    const glm::dvec3 up(0, 1, 0);
    next.eye += walking_speed *
                (walked.x * glm::normalize(glm::cross(next.forward(), up)) + walked.y * up + walked.z * next.forward());
    const double degrees_per_pixel = 90.0 / size_.height;
    next.heading_degrees += input.moved.x * degrees_per_pixel;
    next.pitch_degrees -= input.moved.y * degrees_per_pixel;
    set_free_camera(settings, next);
}

} // namespace framelab::terrain
