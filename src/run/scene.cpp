#include "run/scene.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "run/run.hpp"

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

void give_file(Settings& settings, const Setting& row, const Path& file) {
    if (row.kind == Kind::list) {
        // A new layer goes in front of the others, where it can be seen and has a depth of its own.
        double position = parse_number(row.parts.at(1).initial).value();
        for (const Value& item : settings.value(row).items) {
            position = std::min(position, std::floor(50 * item.items[1].number) / 100);
        }
        settings.append(row, file.string() + row.separator + print_number(position));
    } else {
        settings.set(row, file.string());
    }
    settings.assign(row.with_drop);
    if (row.field.is(&FrameOptions::trace)) {
        settings.set(&LogChoice::process, "");
    }
}

} // namespace framelab
