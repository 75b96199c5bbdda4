#include "web/page_host.hpp"

#include "engine/core/text.hpp"

namespace framelab {
namespace {

Key key_named(const std::string& name) {
    static const std::map<std::string, Key> named{{"Tab", Key::tab},
                                                  {"Enter", Key::enter},
                                                  {"Escape", Key::escape},
                                                  {"Backspace", Key::backspace},
                                                  {"Delete", Key::erase},
                                                  {"ArrowLeft", Key::left},
                                                  {"ArrowRight", Key::right},
                                                  {"ArrowUp", Key::up},
                                                  {"ArrowDown", Key::down},
                                                  {"Home", Key::home},
                                                  {"End", Key::end},
                                                  {"PageUp", Key::page_up},
                                                  {"PageDown", Key::page_down},
                                                  {"F11", Key::f11},
                                                  {"F12", Key::f12}};
    const auto found = named.find(name);
    return found != named.end() ? found->second : static_cast<Key>(name.size() == 1 ? lower(name)[0] : 0);
}

} // namespace

std::optional<Event> PageHost::next_event(Duration /*patience*/) {
    using enum Event::Type;
    static const std::map<std::string, Event::Type> types{{"pointermove", pointer_move},
                                                          {"pointerdown", pointer_down},
                                                          {"pointerup", pointer_up},
                                                          {"pointerleave", pointer_leave},
                                                          {"contextmenu", secondary_click},
                                                          {"wheel", wheel},
                                                          {"keydown", key_down},
                                                          {"keyup", key_up},
                                                          {"text", text},
                                                          {"file", file},
                                                          {"exposure", exposure}};
    const auto event = page_["events"].call<emscripten::val>("shift");
    if (event.isUndefined()) {
        return std::nullopt;
    }
    return Event{.type = types.at(event["type"].as<std::string>()),
                 .place = {event["x"].as<float>(), event["y"].as<float>()},
                 .notches = event["notches"].as<float>(),
                 .key = key_named(event["key"].as<std::string>()),
                 .place_of_key = key_named(event["place"].as<std::string>()),
                 .is_touch = event["isTouch"].isTrue(),
                 .repeats = event["repeats"].isTrue(),
                 .ctrl = event["ctrl"].isTrue(),
                 .shift = event["shift"].isTrue(),
                 .alt = event["alt"].isTrue(),
                 .text = event["text"].as<std::string>()};
}

bool PageHost::pick_file() {
    page_.call<void>("pickFile");
    return true;
}

std::string PageHost::deliver(const Path& file) {
    page_.call<void>("download", file.string(), file.filename().string());
    return file.filename().string();
}

} // namespace framelab
