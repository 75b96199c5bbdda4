#include "engine/module.hpp"

#include "engine/platform/system.hpp"
#include "modules/timecode/scene/scene.hpp"

namespace framelab::timecode {

/// The commands `timecode read` and `timecode convert`, in commands/.
std::vector<Command> commands(const Catalog& catalog);

Module describe_module() {
    Module described{.name = "timecode", .scenes = {describe()}, .file_types = {{"a recording", "ltc"}}};
    if constexpr (!is_in_browser) {
        described.commands = commands;
    }
    return described;
}

} // namespace framelab::timecode
