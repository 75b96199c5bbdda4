#include "engine/cli/command.hpp"
#include "engine/core/error.hpp"

// Takes the place of game.cpp where src/game is not built.

namespace framelab {

Command game_command() {
    return {.usage = {.name = "game",
                      .operands = "-- COMMAND...",
                      .most_operands = SIZE_MAX,
                      .summary = "Says whether a real, unmodified game depends on the frame rate, on Linux only.",
                      .takes_any_flag = true},
            .run = [](const Call&) -> Exit {
                fail("game needs Linux; if this is Linux, install libXtst and build framelab again");
            }};
}

} // namespace framelab
