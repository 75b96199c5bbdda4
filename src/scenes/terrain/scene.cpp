#include "scenes/terrain/simulation.hpp"

#include <memory>

namespace framelab::terrain {

Table build_settings() {
    return {
        {.name = "max-triangles",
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
         .label = "Up axis",
         .kind = Kind::choice,
         .initial = "y",
         .choices = {"y", "z"},
         .effect = Effect::reload,
         .place = Place::more,
         .help = "Which axis of a mesh file points up; heightmaps need none"},
        {.name = "height-scale",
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

BuildOptions build_options(const Settings& settings) {
    return {{settings.choice<UpAxis>("up"), settings.number("height-scale")},
            static_cast<std::uint32_t>(settings.number("max-triangles"))};
}

Scene describe() {
    Table table{
        {.name = "mesh",
         .label = "Mesh",
         .kind = Kind::path,
         .extensions = {".oct", ".obj", ".ply", ".stl", ".gltf", ".glb", ".fbx", ".dae", ".3ds", ".off", ".3mf", ".x",
                        ".hgt", ".png"},
         .effect = Effect::reload,
         .help = "A .oct, a mesh, a grey PNG heightmap or an SRTM .hgt tile, in place of the generated landscape"},
        {.name = "culling",
         .label = "Culling",
         .kind = Kind::toggle,
         .initial = "on",
         .effect = Effect::picture,
         .help = "Submits only the nodes in view; the picture is the same either way"},
        {.name = "freeze",
         .label = "Freeze frustum",
         .kind = Kind::toggle,
         .initial = "off",
         .help = "Keeps culling for the present view, so that you can fly out of it and look"},
        {.name = "leaf-colours",
         .label = "Colour by leaf",
         .kind = Kind::toggle,
         .initial = "off",
         .effect = Effect::picture,
         .help = "Gives each leaf a colour of its own"},
        {.name = "boxes",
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
         .label = "Detail",
         .initial = "256",
         .min = 1,
         .max = 4096,
         .unit = "cells",
         .effect = Effect::reload,
         .place = Place::more,
         .logarithmic = true,
         .whole = true,
         .help = "The generated landscape has this many cells a side, of two triangles each"},
    };
    append_rows(table, build_settings());
    append_rows(table, {
                           {.name = "antialias",
                            .label = "Smooth edges",
                            .kind = Kind::toggle,
                            .initial = "on",
                            .effect = Effect::picture,
                            .place = Place::more,
                            .help = "Four samples a pixel; off is quicker on a software renderer"},
                           {.name = "cache-dir",
                            .kind = Kind::path,
                            .effect = Effect::reload,
                            .place = Place::nowhere,
                            .stored = false,
                            .help = "Where built trees are kept; by default framelab in the user's cache folder"},
                           {.name = "camera",
                            .kind = Kind::choice,
                            .initial = "loop",
                            .choices = {"loop", "free"},
                            .effect = Effect::picture,
                            .place = Place::camera,
                            .help = "Flies a loop, or stands where the next five settings say"},
                       });
    for (const auto& [axis, initial] : Assignments{{"x", "0"}, {"y", "0.8"}, {"z", "1.8"}}) {
        table.push_back(
            {.name = "eye-" + axis,
             .initial = initial,
             .min = -5,
             .max = 5,
             .effect = Effect::picture,
             .place = Place::camera,
             .help = "The free camera's " + axis + ", from the terrain's centre, in halves of its longest side"});
    }
    append_rows(table, {
                           {.name = "heading",
                            .initial = "0",
                            .min = -180,
                            .max = 180,
                            .unit = "degrees",
                            .effect = Effect::picture,
                            .place = Place::camera,
                            .help = "Of the free camera, clockwise from north"},
                           {.name = "pitch",
                            .initial = "-28",
                            .min = -89,
                            .max = 89,
                            .unit = "degrees",
                            .effect = Effect::picture,
                            .place = Place::camera,
                            .help = "Of the free camera, above the horizon"},
                       });
    return {
        .name = "terrain",
        .summary = "The map lights up only what is drawn; freeze the frustum and fly out to see it.",
        .mouse_help = "Drag to look; W A S D, Q and E or the wheel to fly",
        .table = with_common_settings(std::move(table)),
        .presets = {{"leaves",
                     "Each leaf in its own colour, with node boxes",
                     {{"leaf-colours", "on"}, {"boxes", "3"}}},
                    {"2M", "Two million triangles", {{"detail", "1000"}}}},
        .compare_a = {{"leaf-colours", "off"}},
        .compare_b = {{"leaf-colours", "on"}},
        .plot = {"Triangles", {{"all", "triangles"}, {"submitted", "submitted"}}},
        .simulate = [](const Settings& settings, const Loader& loader) -> std::unique_ptr<Simulation> {
            return std::make_unique<Terrain>(settings, loader);
        },
    };
}

} // namespace framelab::terrain
