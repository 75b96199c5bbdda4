#include "catalog.hpp"

#include "demo/layers/scene.hpp"
#include "demo/spheres/scene.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "modules/code/ships/scene.hpp"
#include "modules/display/scene.hpp"
#include "modules/terrain/scene/scene.hpp"
#include "modules/timecode/scene/scene.hpp"

namespace framelab {

const std::vector<const Scene*>& all_scenes() {
    static const std::vector<Scene> scenes{spheres::describe(), layers::describe(),   ships::describe(),
                                           terrain::describe(), timecode::describe(), display::describe()};
    static const std::vector<const Scene*> addresses = [] {
        std::vector<const Scene*> all(scenes.size());
        std::transform(scenes.begin(), scenes.end(), all.begin(), [](const Scene& scene) { return &scene; });
        return all;
    }();
    return addresses;
}

const Scene& find_scene(std::string_view name) {
    std::vector<std::string> names;
    for (const Scene* scene : all_scenes()) {
        if (scene->name == name) {
            return *scene;
        }
        names.push_back(scene->name);
    }
    fail("there is no scene '{}', only {}{}", name, join(names, ", "), suggestion(name, names));
}

} // namespace framelab
