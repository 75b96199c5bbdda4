#include "engine/cli/command.hpp"
#include "engine/core/error.hpp"
#include "modules/terrain/octree/file.hpp"
#include "modules/terrain/scene/simulation.hpp"

#include <nlohmann/json.hpp>

namespace framelab::terrain {
namespace {

Json describe_tree(const Octree& tree) {
    const TreeShape shape = shape_of(tree);
    return {{"triangles", tree.triangles.size()},
            {"skipped_triangles", tree.skipped_triangles},
            {"vertices", tree.positions.size()},
            {"nodes", tree.nodes.size()},
            {"leaves", shape.leaves},
            {"depth", shape.depth},
            {"largest_leaf", shape.largest_leaf},
            {"max_triangles", tree.max_triangles},
            {"level_triangles", tree.level_triangles.size()}};
}

Exit run_octree_build(const Call& call) {
    OutputFile file(call.output());
    Progress progress(Progress::Shown::on_terminal);
    const LoadedOctree loaded = load_octree(call.arguments.operands[0], call.settings.as<BuildOptions>(), progress);
    // Only now, so that a file which the model refers to is refused as the input that it is.
    check_ending(call.arguments.value("output"), {".oct"});
    const Octree tree = add_levels(loaded, progress);
    write_octree(tree, file);
    progress.erase_line();
    print_notes(loaded.notes);
    call.print(describe_tree(tree));
    return Exit::success;
}

Exit run_octree_info(const Call& call) {
    const std::string& path = call.arguments.operands[0];
    call.print(describe_tree(with_context(path, [&] { return read_octree(path); })));
    return Exit::success;
}

} // namespace

Command bench_octree_command(); // in bench.cpp

std::vector<Command> commands(const Catalog& /*catalog*/) {
    return {
        {.usage = {.name = "octree build",
                   .operands = "INPUT",
                   .fewest_operands = 1,
                   .most_operands = 1,
                   .summary = "Saves a mesh, a heightmap or an SRTM tile as an octree, with its levels of detail.",
                   .flags = {{.name = "output", .value = "FILE.oct", .help = "The file to write", .required = true}}},
         .settings = build_settings(),
         .run = run_octree_build},
        {.usage = {.name = "octree info",
                   .operands = "FILE.oct",
                   .fewest_operands = 1,
                   .most_operands = 1,
                   .summary = "Checks and describes a saved octree."},
         .run = run_octree_info},
        bench_octree_command()};
}

} // namespace framelab::terrain
