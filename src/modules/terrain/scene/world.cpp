#include "modules/terrain/scene/world.hpp"

#include "engine/platform/parallel.hpp"
#include "engine/platform/user_folders.hpp"
#include "modules/terrain/mesh/landscape.hpp"

#include <fmt/format.h>

namespace framelab::terrain {
namespace {

World make_world(const Options& world, const BuildOptions& options, const Loader& loader) {
    LoadedOctree loaded;
    std::shared_ptr<const std::string> hash;
    if (world.mesh.empty()) {
        loader.progress.report("Generating", 0);
        loaded.build_time = time_taken([&] {
            Mesh mesh = generate_landscape(world.detail);
            orient(mesh, {.height_scale = options.height_scale});
            loader.progress.report("Building the octree", 0.8);
            loaded.tree = build_octree(std::move(mesh), options.max_triangles, all_cores());
        });
    } else {
        loaded = load_octree_cached(
            world.mesh, options, world.cache_dir.empty() ? user_cache_folder() : Path(world.cache_dir), loader.progress,
            [&](const Path& source) { return *(hash = loader.store.hash_of(source)); });
    }
    return {loaded, Flight(loaded.tree), world.mesh.empty(), std::make_shared<LevelBuilder>(loaded), hash};
}

} // namespace

const Octree* LevelBuilder::tree() {
    if (!loaded_.tree.levels.empty()) {
        return &loaded_.tree;
    }
    std::call_once(started_, [this] { result_ = start_task([this] { return add_levels(loaded_, progress_); }); });
    return result_.wait_for(0s) == std::future_status::timeout ? nullptr : &result_.get();
}

const Octree& LevelBuilder::wait(Progress& shown) {
    while (tree() == nullptr) {
        shown.report("Building levels of detail", share_done());
        result_.wait_for(50ms);
    }
    return *tree();
}

std::shared_ptr<const World> load_world(const Settings& settings, const Loader& loader) {
    const auto options = settings.as<Options>();
    const auto tree = settings.as<BuildOptions>();
    const std::string key =
        fmt::format("terrain {} {} {} {} {} {}", AssetStore::key_of(options.mesh), options.detail, tree.max_triangles,
                    static_cast<int>(tree.up), tree.height_scale, options.cache_dir);
    return loader.store.get<World>(key, [&] { return make_world(options, tree, loader); });
}

} // namespace framelab::terrain
