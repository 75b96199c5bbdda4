#include "desktop/events.hpp"

#include <SDL.h>

namespace framelab {
namespace {

Key key_from(SDL_Keycode code) {
    static const std::map<SDL_Keycode, Key> named{
        {SDLK_TAB, Key::tab},        {SDLK_RETURN, Key::enter},        {SDLK_KP_ENTER, Key::enter},
        {SDLK_ESCAPE, Key::escape},  {SDLK_BACKSPACE, Key::backspace}, {SDLK_DELETE, Key::erase},
        {SDLK_LEFT, Key::left},      {SDLK_RIGHT, Key::right},         {SDLK_UP, Key::up},
        {SDLK_DOWN, Key::down},      {SDLK_HOME, Key::home},           {SDLK_END, Key::end},
        {SDLK_PAGEUP, Key::page_up}, {SDLK_PAGEDOWN, Key::page_down},  {SDLK_F11, Key::f11},
        {SDLK_F12, Key::f12}};
    const auto found = named.find(code);
    return found != named.end() ? found->second : static_cast<Key>(code < 128 ? code : 0);
}

Event with_modifiers(Event event, int held) {
    event.ctrl = (held & (KMOD_CTRL | KMOD_GUI)) != 0;
    event.shift = (held & KMOD_SHIFT) != 0;
    event.alt = (held & KMOD_ALT) != 0;
    return event;
}

} // namespace

std::optional<Event> event_from(const SDL_Event& event, float density) {
    using Type = Event::Type;
    switch (event.type) {
    case SDL_QUIT:
        return Event{.type = Type::quit};
    case SDL_MOUSEMOTION:
        return Event{.type = Type::pointer_move,
                     .place = glm::vec2(event.motion.x, event.motion.y) * density,
                     .is_touch = event.motion.which == SDL_TOUCH_MOUSEID};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event.button.button == SDL_BUTTON_RIGHT && event.type == SDL_MOUSEBUTTONDOWN) {
            return Event{.type = Type::secondary_click, .place = glm::vec2(event.button.x, event.button.y) * density};
        }
        if (event.button.button != SDL_BUTTON_LEFT) {
            return std::nullopt;
        }
        SDL_CaptureMouse(event.type == SDL_MOUSEBUTTONDOWN ? SDL_TRUE : SDL_FALSE);
        return Event{.type = event.type == SDL_MOUSEBUTTONDOWN ? Type::pointer_down : Type::pointer_up,
                     .place = glm::vec2(event.button.x, event.button.y) * density,
                     .is_touch = event.button.which == SDL_TOUCH_MOUSEID};
    case SDL_MOUSEWHEEL:
        return Event{.type = Type::wheel, .notches = static_cast<float>(event.wheel.y)};
    case SDL_KEYDOWN:
    case SDL_KEYUP: {
        const int letter = event.key.keysym.scancode - SDL_SCANCODE_A;
        return with_modifiers({.type = event.type == SDL_KEYDOWN ? Type::key_down : Type::key_up,
                               .key = key_from(event.key.keysym.sym),
                               .place_of_key = static_cast<Key>(letter >= 0 && letter < 26 ? 'a' + letter : 0),
                               .repeats = event.key.repeat != 0},
                              event.key.keysym.mod);
    }
    case SDL_TEXTINPUT:
        return Event{.type = Type::text, .text = event.text.text};
    case SDL_DROPFILE:
    case SDL_DROPTEXT: {
        const std::unique_ptr<char, decltype(&SDL_free)> name(event.drop.file, SDL_free);
        return event.type == SDL_DROPFILE ? std::optional(Event{.type = Type::file, .text = name.get()}) : std::nullopt;
    }
    case SDL_WINDOWEVENT:
        return Event{.type = event.window.event == SDL_WINDOWEVENT_LEAVE ? Type::pointer_leave : Type::exposure};
    default:
        return std::nullopt;
    }
}

} // namespace framelab
