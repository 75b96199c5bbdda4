#include "engine/desktop/offscreen.hpp"
#include "engine/desktop/race.hpp"
#include "modules/terrain/mesh/landscape.hpp"
#include "modules/terrain/octree/file.hpp"
#include "modules/terrain/scene/simulation.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace framelab::terrain {
namespace {

void write_obj(const Mesh& mesh, const Path& path) {
    OutputFile file(path);
    for (const glm::vec3 position : mesh.positions) {
        file.write(fmt::format("v {:.7g} {:.7g} {:.7g}\n", position.x, position.y, position.z));
    }
    for (const Triangle triangle : mesh.triangles) {
        file.write(fmt::format("f {} {} {}\n", triangle.x + 1, triangle.y + 1, triangle.z + 1));
    }
    file.commit();
}

Json measure_loading(int cells, Progress& progress) {
    const TempFile scratch = scratch_folder();
    const Path source = scratch.path() / "terrain.obj";
    write_obj(generate_landscape(cells), source);
    const LoadedOctree built = load_octree(source, {}, progress);
    OutputFile file(scratch.path() / "terrain.oct");
    write_octree(built.tree, file);
    const auto median_ms = [](const auto& load) {
        std::vector<double> times(5);
        std::ranges::generate(times, [&] { return in_milliseconds(time_taken(load)); });
        return median(times);
    };
    const double load_ms = median_ms([&] { return load_octree(scratch.path() / "terrain.oct", {}, progress); });
    // The path that a user takes: the source is hashed, and its entry in the cache is loaded.
    const auto load_cached = [&] { return load_octree_cached(source, {}, scratch.path(), progress); };
    load_cached(); // This makes the entry.
    const double cache_ms = median_ms(load_cached);
    const double build_ms = in_milliseconds(built.build_time.value());
    return {{"triangles", built.tree.triangles.size()},
            {"import_and_build_ms", build_ms},
            {"load_ms", load_ms},
            {"load_speedup", build_ms / load_ms},
            {"cache_ms", cache_ms},
            {"cache_speedup", build_ms / cache_ms}};
}

/// Twelve cameras, spread over the middle of a terrain, just above the ground, level, facing every way.
std::vector<Pose> ground_views(const Octree& tree, const Flight& flight) {
    constexpr int count = 12;
    std::vector<Pose> poses;
    for (int i = 0; i < count; ++i) {
        // A sunflower's spiral.
        const glm::dvec3 wanted =
            0.7 * std::sqrt((i + 0.5) / count) * glm::dvec3(std::cos(2.4 * i), 0, std::sin(2.4 * i));
        const auto distance = [&](glm::vec3 position) {
            return glm::length((flight.fitted(position) - wanted) * glm::dvec3(1, 0, 1));
        };
        const glm::vec3 ground = *std::ranges::min_element(tree.positions, {}, distance);
        poses.push_back({flight.fitted(ground) + glm::dvec3(0, 0.01, 0), 360.0 * i / count, 0});
    }
    return poses;
}

Json measure_culling(const Scene& scene, int cells, RunStarter& starter) {
    Offscreen offscreen;
    Settings settings = scene.defaults();
    settings.assign({{"detail", std::to_string(cells)},
                     {"size", "320x180"},
                     {"overlay", "off"},
                     {"antialias", "off"},
                     {"lod", "off"}});
    Run run = starter.start(scene, settings);
    const World& world = *simulation_of<Terrain>(run).world();
    const std::vector<Pose> poses = ground_views(world.loaded.tree, world.flight);

    double ratio = 0;
    std::array<double, 2> means{};
    const auto count = static_cast<double>(poses.size());
    for (const Pose& pose : poses) {
        starter.progress.report("Flying", static_cast<double>(&pose - poses.data()) / count);
        set_free_camera(settings, pose);
        const auto draw = [&](const char* culling) {
            settings.set(&Options::culling, culling);
            run.apply(settings);
            offscreen.painter.paint(run);
        };
        const std::vector<double> ms = race(3, {[&] { draw("off"); }, [&] { draw("on"); }});
        means = {means[0] + ms[0] / count, means[1] + ms[1] / count};
        const Frustum frustum(pose.to_clip(settings.as<PictureOptions>().size) * world.flight.to_fitted());
        ratio += static_cast<double>(cull(world.loaded.tree, frustum).triangles) /
                 static_cast<double>(std::max<std::size_t>(count_in_view(world.loaded.tree, frustum), 1)) / count;
    }
    return {{"submitted_ratio", ratio},
            {"unculled_ms", means[0]},
            {"culled_ms", means[1]},
            {"culling_speedup", means[0] / means[1]},
            {"renderer", gl::renderer_name()}};
}

/// Whole frames along the loop, both with culling.
Json measure_levels(const Scene& scene, const Options& options, RunStarter& starter) {
    constexpr int stops = 4;
    Offscreen offscreen;
    Settings settings = scene.defaults();
    settings.assign(
        {{"detail", std::to_string(options.detail)}, {"mesh", options.mesh}, {"size", "1280x720"}, {"lod", "1"}});
    settings.set(&Options::antialias, options.antialias);
    Run run = starter.start(scene, settings);
    const auto draw = [&](const char* lod) {
        settings.set(&Options::lod, lod);
        run.apply(settings);
        offscreen.painter.paint(run);
    };
    std::array<double, 2> means{};
    for (int stop = 0; stop < stops; ++stop) {
        run.advance({.time = stop * 7s}, starter.progress);
        const std::vector<double> ms = race(3, {[&] { draw("off"); }, [&] { draw("1"); }});
        means = {means[0] + ms[0] / stops, means[1] + ms[1] / stops};
    }
    return {{"full_detail_ms", means[0]}, {"lod_ms", means[1]}, {"lod_speedup", means[0] / means[1]}};
}

Exit run_bench_octree(const Call& call) {
    RunStarter starter;
    Json result = measure_loading(call.settings.as<Options>().detail, starter.progress);
    result.update(measure_culling(call.catalog.scene("terrain"), call.settings.as<Options>().detail, starter));
    result.update(measure_levels(call.catalog.scene("terrain"), call.settings.as<Options>(), starter));
    starter.progress.erase_line();
    call.print(result);
    return Exit::success;
}

} // namespace

Command bench_octree_command() {
    return {.usage = {.name = "bench octree",
                      .summary = "Measures loading against building, and culling and levels of detail against none."},
            .settings = {{.name = "detail",
                          .field = &Options::detail,
                          .initial = "1000",
                          .min = 16,
                          .max = 2048,
                          .unit = "cells",
                          .whole = true,
                          .help = "The side of the terrain, of two triangles a cell"},
                         {.name = "mesh",
                          .field = &Options::mesh,
                          .kind = Kind::path,
                          .help = "A terrain of your own, for the levels of detail"},
                         {.name = "antialias",
                          .field = &Options::antialias,
                          .kind = Kind::toggle,
                          .initial = "on",
                          .help = "Whether the frames that time the levels of detail have smooth edges"}},
            .run = run_bench_octree};
}

} // namespace framelab::terrain
