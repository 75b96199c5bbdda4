#include "scenes/catalog.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "scenes/display/scene.hpp"
#include "scenes/layers/scene.hpp"
#include "scenes/ships/scene.hpp"
#include "scenes/spheres/scene.hpp"
#include "scenes/terrain/scene.hpp"
#include "scenes/timecode/scene.hpp"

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
