#include "window/stage.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"

namespace framelab {

Settings settings_at_present(const Run& run) {
    Settings settings = run.settings();
    assign(settings,
           {{"frames", "auto"}, {"time", print_number(std::min(in_seconds(run.frame().time), limits::max_seconds))}});
    return settings;
}

LiveRun::Start start_of(const Recipe& recipe) {
    return recipe.state.empty() ? LiveRun::Start{.advance = offscreen_finish(recipe.settings)}
                                : LiveRun::Start{.state = recipe.state};
}

Recipe recipe_at_present(const Run& run) {
    Recipe recipe = recipe_of(run, true);
    assign(recipe.settings, {{"frames", "auto"}, {"time", settings_at_present(run).text("time")}});
    return recipe;
}

} // namespace framelab
