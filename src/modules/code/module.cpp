#include "engine/module.hpp"

#include "engine/platform/system.hpp"
#include "modules/code/commands/commands.hpp"
#include "modules/code/editor/code_editor.hpp"
#include "modules/code/ships/scene.hpp"

namespace framelab::code {

Module describe_module() {
    Module described{.name = "code",
                     .scenes = {ships::describe()},
                     .file_types = {{"code", "code"}},
                     .make_page = make_page<CodeEditor>};
    if constexpr (!is_in_browser) {
        described.commands = [](const Catalog& catalog) { return std::vector{check_command(catalog), mark_command()}; };
    }
    return described;
}

} // namespace framelab::code
