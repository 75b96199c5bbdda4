#include "run/light_settings.hpp"
#include "scenes/terrain/simulation.hpp"

#include <memory>

namespace framelab::terrain {

Table build_settings() {
    return {
        {.name = "max-triangles",
         .field = &TreeOptions::max_triangles,
         .label = "Leaf limit",
         .initial = std::to_string(default_max_triangles),
         .min = 1,
         .max = 1'000'000,
         .effect = Effect::reload,
         .place = Place::more,
         .logarithmic = true,
         .whole = true,
         .help = "A node with more triangles than this is split"},
        {.name = "up",
         .field = &TreeOptions::up,
         .label = "Up axis",
         .kind = Kind::choice,
         .initial = "y",
         .choices = {"y", "z"},
         .effect = Effect::reload,
         .place = Place::more,
         .help = "Which axis of a mesh file points up; heightmaps need none"},
        {.name = "height-scale",
         .field = &TreeOptions::height_scale,
         .label = "Height scale",
         .initial = "1",
         .min = 0.001,
         .max = 1000,
         .effect = Effect::reload,
         .place = Place::more,
         .logarithmic = true,
         .help = "Multiplies all heights"},
    };
}

namespace {

Table world_rows() {
    return {
        {.name = "mesh",
         .field = &Options::mesh,
         .label = "Mesh",
         .kind = Kind::path,
         .extensions = {".oct", ".obj", ".ply", ".stl", ".gltf", ".glb", ".fbx", ".dae", ".3ds", ".off", ".3mf", ".x",
                        ".hgt", ".png", "*"},
         .effect = Effect::reload,
         .help = "A .oct, a mesh, a grey PNG heightmap or an SRTM .hgt tile, in place of the generated landscape"},
        {.name = "culling",
         .field = &Options::culling,
         .label = "Culling",
         .kind = Kind::toggle,
         .initial = "on",
         .effect = Effect::picture,
         .help = "Submits only the nodes in view; the picture is the same either way"},
        {.name = "freeze",
         .field = &Options::freeze,
         .label = "Freeze frustum",
         .kind = Kind::toggle,
         .initial = "off",
         .help = "Keeps culling for the present view, so that you can fly out of it and look"},
        {.name = "leaf-colours",
         .field = &Options::leaf_colours,
         .label = "Colour by leaf",
         .kind = Kind::toggle,
         .initial = "off",
         .effect = Effect::picture,
         .help = "Gives each leaf a colour of its own"},
        {.name = "boxes",
         .field = &Options::boxes,
         .label = "Node boxes",
         .kind = Kind::number_or_choice,
         .initial = "off",
         .min = 0,
         .max = 16,
         .choices = {"off"},
         .effect = Effect::picture,
         .whole = true,
         .help = "Draws the boxes of the visible nodes at this depth, and of the leaves above it"},
        {.name = "detail",
         .field = &Options::detail,
         .label = "Detail",
         .initial = "256",
         .min = 1,
         .max = 4096,
         .unit = "cells",
         .effect = Effect::reload,
         .place = Place::more,
         .applies = [](const Settings& settings) { return settings.as<Options>().mesh.empty(); },
         .logarithmic = true,
         .whole = true,
         .help = "The generated landscape has this many cells a side, of two triangles each"},

        {.name = "antialias",
         .field = &Options::antialias,
         .label = "Smooth edges",
         .kind = Kind::toggle,
         .initial = "on",
         .effect = Effect::picture,
         .place = Place::more,
         .help = "Four samples a pixel; off is quicker on a software renderer"},
        {.name = "cache-dir",
         .field = &Options::cache_dir,
         .kind = Kind::path,
         .effect = Effect::reload,
         .place = Place::nowhere,
         .stored = false,
         .follows_window = true,
         .help = "Where built trees are kept; by default framelab in the user's cache folder"},
    };
}

Table camera_rows() {
    const auto eye = [](const std::string& axis, Field field, const char* initial) {
        return Setting{.name = "eye-" + axis,
                       .field = std::move(field),
                       .initial = initial,
                       .min = -5,
                       .max = 5,
                       .effect = Effect::picture,
                       .place = Place::camera,
                       .help =
                           "The free camera's " + axis + ", from the terrain's centre, in halves of its longest side"};
    };
    return {
        {.name = "camera",
         .field = &Options::camera,
         .kind = Kind::choice,
         .initial = "loop",
         .choices = {"loop", "free"},
         .effect = Effect::picture,
         .place = Place::camera,
         .help = "Flies a loop, or stands where the next five settings say"},
        eye("x", &Options::eye_x, "0"),
        eye("y", &Options::eye_y, "0.8"),
        eye("z", &Options::eye_z, "1.8"),
        {.name = "heading",
         .field = &Options::heading,
         .initial = "0",
         .min = -180,
         .max = 180,
         .unit = "degrees",
         .effect = Effect::picture,
         .place = Place::camera,
         .help = "Of the free camera, clockwise from north"},
        {.name = "pitch",
         .field = &Options::pitch,
         .initial = "-28",
         .min = -89,
         .max = 89,
         .unit = "degrees",
         .effect = Effect::picture,
         .place = Place::camera,
         .help = "Of the free camera, above the horizon"},
    };
}

} // namespace

Scene describe() {
    return {
        .name = "terrain",
        .title = "Drawing only what is in view",
        .summary = "The map lights up only what is drawn; freeze the frustum and fly out to see it.",
        .mouse_help = "Drag to look; W A S D, Q and E or the wheel to fly",
        .table = with_common_settings(joined({world_rows(), build_settings(), light_settings(), camera_rows()})),
        .presets =
            {{"leaves",
              "The octree's leaves",
              "Each leaf has its own colour, and the boxes are the nodes above them",
              {{"leaf-colours", "on"}, {"boxes", "3"}}},
             {"2M", "A large terrain", "Of two million triangles, only those in view are drawn", {{"detail", "1000"}}}},
        .contrasts = {{{"leaf-colours", "on"}}, {{"leaf-colours", "off"}}},
        .plot = {"Triangles", {"all", "submitted"}},
        .simulate = [](const Settings& settings, const Loader& loader) -> std::unique_ptr<Simulation> {
            return std::make_unique<Terrain>(settings, loader);
        },
        .make_view = make_view,
    };
}

} // namespace framelab::terrain
