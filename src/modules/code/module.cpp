#include "engine/module.hpp"

#include "engine/platform/system.hpp"
#include "modules/code/editor/code_editor.hpp"
#include "modules/code/ships/scene.hpp"

namespace framelab::code {

/// The command `check`, in commands/.
std::vector<Command> commands(const Catalog& catalog);

Module describe_module() {
    Module described{.name = "code",
                     .scenes = {ships::describe()},
                     .file_types = {{"code", "code"}},
                     .make_page = make_page<CodeEditor>};
    if constexpr (!is_in_browser) {
        described.commands = commands;
    }
    return described;
}

} // namespace framelab::code
