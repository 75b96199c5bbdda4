#include "window/player.hpp"

namespace framelab {

Settings settings_at_present(const Run& run) {
    Settings settings = run.settings();
    end_at(settings, run.frame().time);
    return settings;
}

Recipe recipe_at_present(const Run& run) {
    Recipe recipe = recipe_of(run, true);
    end_at(recipe.settings, run.frame().time);
    return recipe;
}

} // namespace framelab
