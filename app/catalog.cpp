#include "catalog.hpp"

#include "engine/core/text.hpp"

namespace framelab {

const Catalog& app_catalog() {
    static const Catalog catalog = [] {
        std::vector<Scene> scenes;
        Table trace_settings;
        for (const Module& each : all_modules()) {
            scenes.insert(scenes.end(), each.scenes.begin(), each.scenes.end());
            trace_settings = joined({trace_settings, each.trace_settings});
        }
        return Catalog(std::move(scenes), trace_settings, modules_left_out());
    }();
    return catalog;
}

std::string file_type_names() {
    std::vector<std::string> names{"a picture", "a lecture"};
    for (const Module& each : all_modules()) {
        std::ranges::transform(each.file_types, std::back_inserter(names), &FileType::name);
    }
    return join({names.begin(), names.end() - 1}, ", ") + " or " + names.back();
}

} // namespace framelab
