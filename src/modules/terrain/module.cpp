#include "engine/module.hpp"

#include "engine/platform/system.hpp"
#include "modules/terrain/mesh/desktop/importer_process.hpp"
#include "modules/terrain/scene/scene.hpp"

namespace framelab::terrain {

/// The commands `octree build`, `octree info` and `bench octree`, in commands/.
std::vector<Command> commands(const Catalog& catalog);

Module describe_module() {
    Module described{.name = "terrain", .scenes = {describe()}, .file_types = {{"a mesh", "mesh"}}};
    if constexpr (!is_in_browser) {
        described.commands = commands;
        described.run_as_helper = serve_importer;
    }
    return described;
}

} // namespace framelab::terrain
