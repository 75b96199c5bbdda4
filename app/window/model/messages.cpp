#include "window/model/messages.hpp"

#include "catalog.hpp"
#include "engine/core/error.hpp"
#include "engine/platform/signals.hpp"

#include <utility>

namespace framelab {

void Messages::say(std::string text, bool is_error) {
    constexpr std::size_t most = 3;
    for (const Module& each : all_modules()) {
        text = each.naming_controls != nullptr ? each.naming_controls(text) : text;
    }
    if (std::erase_if(shown_, [&](const Message& message) { return message.text == text; }) == 0) {
        print_message(text);
    }
    shown_.push_front({std::move(text), is_error, clock_->now() + (is_error ? 10s : 4s)});
    shown_.resize(std::min(shown_.size(), most));
    changed_ = true;
}

void Messages::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const Interrupted&) {
        // The loop ends by itself.
    } catch (const std::exception& error) {
        say(error.what(), true);
    }
}

bool Messages::expire() {
    const bool any = std::erase_if(shown_, [&](const Message& message) { return message.until < clock_->now(); }) > 0;
    return std::exchange(changed_, false) || any;
}

} // namespace framelab
