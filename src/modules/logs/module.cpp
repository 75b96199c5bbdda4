#include "engine/module.hpp"

#include "engine/platform/system.hpp"
#include "modules/logs/window/log_actions.hpp"
#include "modules/logs/window/log_page.hpp"

namespace framelab::logs {

/// The command `trace`, in commands/.
std::vector<Command> commands(const Catalog& catalog);

Module describe_module() {
    Module described{.name = "logs",
                     .file_types = {{"a frame log", "trace", open_log}},
                     .trace_settings = log_settings(),
                     .make_page = make_page<LogPage>,
                     .naming_controls = naming_controls};
    if constexpr (!is_in_browser) {
        described.commands = commands;
    }
    return described;
}

} // namespace framelab::logs
