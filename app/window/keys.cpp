#include "window/keys.hpp"

#include <array>

namespace framelab {

std::span<const Key> keys() {
    static const std::array<Key, 13> all{{
        {"Space", SDLK_SPACE, "Pause, or play", [](Workspace& workspace) { workspace.toggle_pause(); }},
        {".", SDLK_PERIOD, "Step one frame", [](Workspace& workspace) { workspace.step_once(); }, true},
        {"R", SDLK_r, "Restart", [](Workspace& workspace) { workspace.play_from(0ns); }},
        {"H", SDLK_h, "Hitch now", [](Workspace& workspace) { workspace.stage().hitch_now(); }},
        {"V", SDLK_v, "Back to the original view", [](Workspace& workspace) { workspace.reset_view(); }},
        {"C", SDLK_c, "Open or close Compare", [](Workspace& workspace) { workspace.toggle_compare(); }},
        {"F, held", SDLK_f, "Flip A and B in Compare", nullptr},
        {"O", SDLK_o, "Open a file", nullptr},
        {"F12", SDLK_F12, "Save a screenshot", [](Workspace& workspace) { workspace.save_screenshot(); }},
        {"Tab", SDLK_TAB, "Hide or show the panel",
         [](Workspace& workspace) { workspace.panel_shown = !workspace.panel_shown; }},
        {"?", SDLK_UNKNOWN, "This list", nullptr},
        {"Esc", SDLK_ESCAPE, "Close this list, and messages",
         [](Workspace& workspace) {
             workspace.keys_shown = false;
             workspace.messages.clear();
         }},
        {"Ctrl+Q", SDLK_UNKNOWN, "Quit", nullptr},
    }};
    return all;
}

} // namespace framelab
