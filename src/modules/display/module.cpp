#include "engine/module.hpp"

#include "engine/platform/system.hpp"
#include "modules/display/scene.hpp"

namespace framelab::display {

/// The command `bench display`, in commands/.
std::vector<Command> commands(const Catalog& catalog);

Module describe_module() {
    Module described{.name = "display", .scenes = {describe()}};
    if constexpr (!is_in_browser) {
        described.commands = commands;
    }
    return described;
}

} // namespace framelab::display
