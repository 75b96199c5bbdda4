#include "window/solo.hpp"

namespace framelab {

void Solo::restore(const Recipe& recipe) {
    live_.open(*recipe.scene, recipe.settings, start_of(recipe));
    keeps_size_ = true;
}

Pacer::Options Solo::pacing() {
    const Settings& settings = run().settings();
    return {.choice = settings.choice<ClockChoice>("clock"),
            .limiter = settings.choice<LimiterMethod>("limiter"),
            .cap = settings.number("fps"),
            .playback = settings.number("playback"),
            .replaying = run().trace() != nullptr};
}

std::optional<Duration> Solo::planned_length() const {
    if (run().has_reached(
            {.at_end_of_log = !stated_finish(run().settings()).time && !stated_finish(run().settings()).frames})) {
        return std::nullopt;
    }
    // Slow motion needs frames of some length, so with no cap it shows the highest rate that there is.
    return run().settings().number("playback") < 1 ? std::max<Duration>(run().planned_length(), 1ms)
                                                   : run().planned_length();
}

void Solo::step(std::optional<Duration> measured) {
    keeps_size_ = false;
    run().step(measured ? measured : planned_length());
}

const gl::Target& Solo::paint(Size area, bool /*paused*/) {
    if (!keeps_size_) {
        Settings settings = live_.settings();
        settings.set_size("size", area);
        if (settings != live_.settings()) {
            live_.edit(settings);
        }
    }
    return painter_.paint(run());
}

void Solo::handle(const Input& input) {
    if (&live_.scene() == &run().scene()) {
        Settings settings = live_.settings();
        run().simulation().handle(input, settings);
        live_.edit(settings);
    }
}

Image Solo::screenshot() {
    Image image = read_picture(painter_.picture());
    image.recipe = print_recipes({recipe_at_present(run())});
    return image;
}

std::string Solo::command() const {
    Settings settings = settings_at_present(run());
    if (!settings.number_if_any("fps") && run().frame().index > 0) {
        settings.set_number("fps", static_cast<double>(run().frame().index) / in_seconds(run().frame().time));
    }
    return "framelab shot " + command_words(run().scene(), settings) + " -o shot.png";
}

} // namespace framelab
