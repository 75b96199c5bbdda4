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

void take_shortcut(const SDL_Event& event, Workspace& workspace, Panel& panel, Gui& gui) {
    if (Gui::has_keyboard()) {
        return;
    }
    const char letter = event.type == SDL_TEXTINPUT ? event.text.text[0] : '\0';
    const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
    if (letter == '?') {
        workspace.keys_shown = !workspace.keys_shown;
    } else if (letter == 'o' || letter == 'O') {
        // On the letter, not on its key, or the letter would follow into the dialog.
        panel.ask_for_file();
        gui.await_dialog();
    } else if (is_key && event.key.keysym.sym == SDLK_f && workspace.comparison() != nullptr) {
        workspace.comparison()->view.swapped = event.type == SDL_KEYDOWN;
        workspace.picture_stale = true;
    } else if (event.type == SDL_KEYDOWN && (event.key.keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) == 0) {
        for (const Key& key : keys()) {
            if (key.press != nullptr && key.code == event.key.keysym.sym && (key.repeats || event.key.repeat == 0)) {
                key.press(workspace);
            }
        }
    }
}

glm::vec3 walking() {
    const Uint8* held = SDL_GetKeyboardState(nullptr);
    if (Gui::has_keyboard() || (SDL_GetModState() & KMOD_CTRL) != 0) {
        return glm::vec3(0);
    }
    return {held[SDL_SCANCODE_D] - held[SDL_SCANCODE_A], held[SDL_SCANCODE_E] - held[SDL_SCANCODE_Q],
            held[SDL_SCANCODE_W] - held[SDL_SCANCODE_S]};
}

} // namespace framelab
