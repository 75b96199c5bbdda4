#pragma once

#include "engine/run/asset_store.hpp"
#include "modules/terrain/octree/load.hpp"
#include "modules/terrain/scene/flight.hpp"
#include "modules/terrain/scene/scene.hpp"

#include <future>

namespace framelab::terrain {

/// Builds a tree's levels of detail behind the picture, from when they are first asked for.
class LevelBuilder {
public:
    explicit LevelBuilder(LoadedOctree loaded) : loaded_(std::move(loaded)) {}
    LevelBuilder(const LevelBuilder&) = delete;
    LevelBuilder& operator=(const LevelBuilder&) = delete;
    ~LevelBuilder() { progress_.cancel(); }

    /// The tree with its levels; none until they are ready.
    [[nodiscard]] const Octree* tree();
    const Octree& wait(Progress& shown);
    [[nodiscard]] double share_done() const { return progress_.stage().share; }

private:
    LoadedOctree loaded_;
    Progress progress_;
    std::once_flag started_;
    std::shared_future<Octree> result_; ///< last, so that it ends before what it uses
};

struct World {
    LoadedOctree loaded;
    Flight flight;
    bool generated = false;
    std::shared_ptr<LevelBuilder> levels;
    std::shared_ptr<const std::string> source_hash; ///< held, so that a run finds it in the store
};

[[nodiscard]] std::shared_ptr<const World> load_world(const Settings& settings, const Loader& loader);

} // namespace framelab::terrain
