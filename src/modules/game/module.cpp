#include "engine/module.hpp"

#include "modules/game/commands.hpp"

namespace framelab::game {

Module describe_module() {
    return {.name = "game", .commands = commands};
}

} // namespace framelab::game
