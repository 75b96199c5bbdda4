#include "engine/run/scene.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/run/run.hpp"

namespace framelab {

std::vector<double> plotted_by_simulation(const Run& run) {
    return run.simulation().plotted();
}

const Preset& Scene::preset(const std::string& preset_name) const {
    std::vector<std::string> names;
    for (const Preset& candidate : presets) {
        if (candidate.name == preset_name) {
            return candidate;
        }
        names.push_back(candidate.name);
    }
    fail("--preset {}: {} has {}{}", preset_name, name, join(names, ", "), suggestion(preset_name, names));
}

const Setting* Scene::opens(std::string_view extension) const {
    for (const Setting& row : *table) {
        if (std::find(row.extensions.begin(), row.extensions.end(), extension) != row.extensions.end()) {
            return &row;
        }
    }
    return nullptr;
}

void read_code_file(const CodeSettings::Pane& pane, Settings& settings) {
    if (const std::string file = settings.text(pane.file); !file.empty()) {
        const Code code = read_code(file);
        settings.assign({{pane.text, code.text}, {pane.saved, code.hash()}});
    }
}

} // namespace framelab
