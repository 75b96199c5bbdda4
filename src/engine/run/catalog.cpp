#include "engine/run/catalog.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

namespace framelab {
namespace {

/// They follow the other settings that choose the frames.
std::shared_ptr<const Table> with_trace_settings(Table table, Table added) {
    for (Setting& row : added) {
        row.common = true;
    }
    table.insert(std::ranges::find(table, "seed", &Setting::name) + 1, added.begin(), added.end());
    return std::make_shared<const Table>(std::move(table));
}

} // namespace

Catalog::Catalog(std::vector<Scene> scenes, const Table& trace_settings, std::string_view left_out)
    : scenes_(std::move(scenes)), common_(with_trace_settings(*with_common_settings({}), trace_settings)) {
    for (Scene& scene : scenes_) {
        scene.table = with_trace_settings(*scene.table, trace_settings);
    }
    if (!left_out.empty()) {
        module_hint_ = fmt::format(
            " (it may belong to a module that is left out of this build: {}; ./run builds them all)", left_out);
    }
}

const Scene& Catalog::scene(std::string_view name) const {
    std::vector<std::string> names;
    for (const Scene& scene : scenes_) {
        if (scene.name == name) {
            return scene;
        }
        names.push_back(scene.name);
    }
    fail("there is no scene '{}', only {}{}{}", name, join(names, ", "), suggestion(name, names), module_hint_);
}

} // namespace framelab
