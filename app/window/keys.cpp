#include "window/keys.hpp"

#include "engine/platform/system.hpp"
#include "window/model/lecturing.hpp"
#include "window/model/navigation.hpp"

namespace framelab {

const std::vector<Keys::Shortcut>& Keys::shortcuts() {
    static const std::vector<Shortcut> all{
        {"Space", Key{' '}, "Pause, or play",
         [](Actions& on) { on.workspace.playback().set_paused(!on.workspace.playback().is_paused()); }},
        {"Up", Key::up, "Raise the FPS cap", [](Actions& on) { step_cap(on.workspace, true); }},
        {"Down", Key::down, "Lower the FPS cap", [](Actions& on) { step_cap(on.workspace, false); }},
        {",", Key{','}, "One frame back", [](Actions& on) { on.workspace.playback().step_back(); }, true},
        {".", Key{'.'}, "One frame on", [](Actions& on) { on.workspace.playback().step_forward(); }, true},
        {"Home", Key::home, "The first frame", [](Actions& on) { on.workspace.playback().seek(0ns); }},
        {"End", Key::end, "The latest frame",
         [](Actions& on) { on.workspace.playback().seek(on.workspace.session().past().to); }},
        {"R", Key{'r'}, "Restart", [](Actions& on) { restart(on.workspace); }},
        {"H", Key{'h'}, "Hitch now", [](Actions& on) { hitch_now(on.workspace); }},
        {"Page Down", Key::page_down, "The next stop or lesson", [](Actions& on) { turn_page(on.workspace, true); }},
        {"Page Up", Key::page_up, "The one before", [](Actions& on) { turn_page(on.workspace, false); }},
        {"P", Key{'p'}, "Present", [](Actions& on) { set_presenting(on.workspace, !on.workspace.state().presenting); }},
        {"F11", Key::f11, "Full screen", [](Actions& on) { on.chrome.full_screen = !on.chrome.full_screen; }},
        {"V", Key{'v'}, "Reset the view", [](Actions& on) { on.reset_view(); }},
        {"C", Key{'c'}, "Open or close Compare", [](Actions& on) { toggle_compare(on.workspace); }},
        {"F, held", Key::none, "Flip A and B in Compare", nullptr},
        {"O", Key::none, "Open a file", nullptr},
        {"F12", Key::f12, "Save a screenshot", [](Actions& on) { on.exporter.save_screenshot(); }},
        {"Ctrl+C", Key::none, is_in_browser ? "Copy a link to this moment" : "Copy this moment's command", nullptr},
        {"Ctrl+Z", Key::none, "Undo; with Shift, redo", nullptr},
        {"Tab", Key::tab, "Hide or show the panel",
         [](Actions& on) { on.chrome.panel_toggled = !on.chrome.panel_toggled; }},
        {"?", Key::none, "This list", nullptr},
        {"Esc", Key::escape, "Close a list, a loop, presenting",
         [](Actions& on) {
             on.workspace.messages.clear();
             if (on.chrome.keys_shown) {
                 on.chrome.keys_shown = false;
             } else if (on.workspace.playback().looped()) {
                 on.workspace.playback().loop(std::nullopt);
             } else {
                 set_presenting(on.workspace, false);
                 on.chrome.full_screen = false;
             }
         }},
        {"Ctrl+Q", Key::none, "Quit", nullptr},
    };
    return all;
}

void Keys::take(const Event& event) {
    using Type = Event::Type;
    Workspace& workspace = actions_.workspace;
    if (event.type == Type::key_up) {
        held_.erase(event.place_of_key);
    }
    if (event.type == Type::quit || (event.type == Type::key_down && event.ctrl && event.key == Key{'q'})) {
        actions_.chrome.closed = true;
    }
    if (workspace.is_open() && (Gui::has_keyboard() || std::ranges::none_of(actions_.pages, [&](const auto& page) {
                                    return page->take(event);
                                }))) {
        take_shortcut(event);
    }
    if (actions_.browser.is_opening()) {
        gui_.await_dialog();
    }
}

void Keys::take_shortcut(const Event& event) {
    using Type = Event::Type;
    Workspace& workspace = actions_.workspace;
    // A drag, a spell of scrolling and a spell of typing are each one step to undo.
    const bool scrolls = event.type == Type::wheel;
    if (event.type == Type::pointer_down || event.type == Type::secondary_click || event.type == Type::file ||
        (event.type == Type::key_down && !event.repeats) || (scrolls && !was_scrolling_)) {
        workspace.begin_step();
    }
    was_scrolling_ = scrolls;

    if (event.type == Type::file) {
        open_file(workspace, event.text);
    } else if (Gui::has_keyboard() && event.key != Key::f12) {
        // A control has it.
    } else if (event.type == Type::text && event.text == "?") {
        actions_.chrome.keys_shown = !actions_.chrome.keys_shown;
    } else if (event.type == Type::text && (event.text == "o" || event.text == "O")) {
        // On the letter, not on its key, or the letter would follow into the dialog.
        actions_.ask_to_open();
    } else if (event.key == Key{'f'} && workspace.session().is_comparison()) {
        actions_.stage.panes().swapped = event.type == Type::key_down;
        actions_.stage.invalidate();
    } else if (event.type == Type::key_down && event.ctrl) {
        press_with_ctrl(event);
    } else if (event.type == Type::key_down && !event.alt) {
        held_.insert(event.place_of_key);
        press(event);
    }
}

void Keys::press_with_ctrl(const Event& event) {
    if (const Key letter = event.letter(); letter == Key{'z'} || letter == Key{'y'}) {
        letter == Key{'y'} || event.shift ? actions_.workspace.redo() : actions_.workspace.undo();
    } else if (letter == Key{'c'} && !event.repeats) {
        actions_.exporter.copy_moment();
    }
}

void Keys::press(const Event& event) {
    for (const Shortcut& shortcut : shortcuts()) {
        if (shortcut.press != nullptr && shortcut.key == event.key && (shortcut.repeats || !event.repeats)) {
            shortcut.press(actions_);
            return;
        }
    }
    Workspace& workspace = actions_.workspace;
    // Some clickers send these in place of Page Down and Page Up.
    if (workspace.state().presenting && !event.repeats && (event.key == Key::right || event.key == Key::left)) {
        turn_page(workspace, event.key == Key::right);
    }
    for (const SceneKey& key : workspace.scene().keys) {
        if (static_cast<Key>(key.letter) == event.key && !event.repeats) {
            press_scene_key(workspace, key);
        }
    }
}

glm::vec3 Keys::walking() const {
    const auto axis = [&](char plus, char minus) {
        return static_cast<float>(held_.count(static_cast<Key>(plus))) -
               static_cast<float>(held_.count(static_cast<Key>(minus)));
    };
    return {axis('d', 'a'), axis('e', 'q'), axis('w', 's')};
}

} // namespace framelab
