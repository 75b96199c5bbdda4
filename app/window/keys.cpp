#include "window/keys.hpp"

namespace framelab {

const std::vector<Keys::Shortcut>& Keys::shortcuts() {
    static const std::vector<Shortcut> all{
        {"Space", Key{' '}, "Pause, or play", [](Workspace& open, Chrome&) { open.toggle_pause(); }},
        {",", Key{','}, "One frame back", [](Workspace& open, Chrome&) { open.step_back(); }, true},
        {".", Key{'.'}, "One frame on", [](Workspace& open, Chrome&) { open.step_forward(); }, true},
        {"Home", Key::home, "The first frame", [](Workspace& open, Chrome&) { open.seek(0ns); }},
        {"End", Key::end, "The latest frame", [](Workspace& open, Chrome&) { open.seek(open.latest_time()); }},
        {"R", Key{'r'}, "Restart", [](Workspace& open, Chrome&) { open.run_again(); }},
        {"H", Key{'h'}, "Hitch now", [](Workspace& open, Chrome&) { open.hitch_now(); }},
        {"Page Down", Key::page_down, "The tour's next stop", [](Workspace& open, Chrome&) { open.walk_tour(1); }},
        {"Page Up", Key::page_up, "The stop before", [](Workspace& open, Chrome&) { open.walk_tour(-1); }},
        {"P", Key{'p'}, "Present", [](Workspace&, Chrome& chrome) { chrome.presenter = !chrome.presenter; }},
        {"F11", Key::f11, "Full screen", [](Workspace&, Chrome& chrome) { chrome.full_screen = !chrome.full_screen; }},
        {"V", Key{'v'}, "Back to the original view", [](Workspace& open, Chrome&) { open.reset_view(); }},
        {"C", Key{'c'}, "Open or close Compare", [](Workspace& open, Chrome&) { open.toggle_compare(); }},
        {"F, held", Key::none, "Flip A and B in Compare", nullptr},
        {"O", Key::none, "Open a file", nullptr},
        {"F12", Key::f12, "Save a screenshot", [](Workspace& open, Chrome&) { open.save_screenshot(); }},
        {"Tab", Key::tab, "Hide or show the panel",
         [](Workspace&, Chrome& chrome) { chrome.panel_toggled = !chrome.panel_toggled; }},
        {"?", Key::none, "This list", nullptr},
        {"Esc", Key::escape, "Close a list, a loop, presenting",
         [](Workspace& open, Chrome& chrome) {
             open.messages().clear();
             if (chrome.keys_shown) {
                 chrome.keys_shown = false;
             } else if (open.looped()) {
                 open.loop(std::nullopt);
             } else {
                 chrome.presenter = chrome.full_screen = false;
             }
         }},
        {"Ctrl+Q", Key::none, "Quit", nullptr},
    };
    return all;
}

void Keys::take(const Event& event) {
    using Type = Event::Type;
    if (event.type == Type::key_up) {
        held_.erase(event.place_of_key);
    }
    if (event.type == Type::quit || (event.type == Type::key_down && event.ctrl && event.key == Key{'q'})) {
        workspace_.close();
    } else if (!workspace_.is_open() || (Gui::has_keyboard() && event.type != Type::file && event.key != Key::f12)) {
        // Nobody to take it, or a control has.
    } else if (event.type == Type::file) {
        workspace_.open_file(event.text);
    } else if (event.type == Type::text && event.text == "?") {
        chrome_.keys_shown = !chrome_.keys_shown;
    } else if (event.type == Type::text && (event.text == "o" || event.text == "O")) {
        // On the letter, not on its key, or the letter would follow into the dialog.
        actions_.ask_to_open(workspace_);
        gui_.await_dialog();
    } else if (event.key == Key{'f'}) {
        workspace_.change_panes([&](CompareView& panes) { panes.swapped = event.type == Type::key_down; });
    } else if (event.type == Type::key_down && !event.ctrl && !event.alt) {
        held_.insert(event.place_of_key);
        press(event);
    }
}

void Keys::press(const Event& event) {
    for (const Shortcut& shortcut : shortcuts()) {
        if (shortcut.press != nullptr && shortcut.key == event.key && (shortcut.repeats || !event.repeats)) {
            shortcut.press(workspace_, chrome_);
            return;
        }
    }
    for (const SceneKey& key : workspace_.track().scene().keys) {
        if (static_cast<Key>(key.letter) == event.key && !event.repeats && workspace_.player().edited() != nullptr) {
            Settings settings = workspace_.track().settings();
            key.press(settings);
            workspace_.edit(settings);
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
