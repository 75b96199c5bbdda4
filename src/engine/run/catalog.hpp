#pragma once

#include "engine/run/scene.hpp"

namespace framelab {

/// The scenes that this build has. Whatever reads a scene's name is handed the catalog.
class Catalog {
public:
    /// Every scene gains `trace_settings`. `left_out` names the modules that the build lacks, if it lacks any.
    Catalog(std::vector<Scene> scenes, const Table& trace_settings, std::string_view left_out);
    Catalog(const Catalog&) = delete;
    Catalog& operator=(const Catalog&) = delete;

    [[nodiscard]] const std::vector<Scene>& scenes() const { return scenes_; }
    [[nodiscard]] const Scene& default_scene() const { return scenes_.front(); }
    [[nodiscard]] bool has(std::string_view name) const { return std::ranges::count(scenes_, name, &Scene::name) > 0; }
    [[nodiscard]] const Scene& scene(std::string_view name) const;
    /// The settings that every scene has, at their usual defaults.
    [[nodiscard]] Settings common_settings() const { return Settings(common_); }
    /// What ends an error about an unknown name. It is empty in a whole build.
    [[nodiscard]] const std::string& module_hint() const { return module_hint_; }

private:
    std::vector<Scene> scenes_;
    std::shared_ptr<const Table> common_;
    std::string module_hint_;
};

} // namespace framelab
