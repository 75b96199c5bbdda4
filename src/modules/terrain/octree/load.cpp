#include "modules/terrain/octree/load.hpp"

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/clock.hpp"
#include "engine/platform/parallel.hpp"
#include "modules/terrain/mesh/import.hpp"
#include "modules/terrain/octree/file.hpp"
#include "modules/terrain/octree/levels.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>

namespace framelab::terrain {
namespace {

namespace fs = std::filesystem;
constexpr std::string_view entry_prefix = "framelab-cache-";
/// Goes up whenever one source would give another tree or other levels than before, so that no old entry is found.
constexpr int cache_edition = 4;

bool starts_as_octree(const Path& path) {
    std::string start(octree_magic.size(), '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start == octree_magic;
}

bool is_saved_tree(const Path& source) {
    if (std::error_code missing; is_other(source, missing)) {
        fail("is a pipe or a device; save the mesh as a file first");
    }
    InputFile::check_size(source);
    return extension_of(source) == ".oct" || starts_as_octree(source);
}

/// The text of a saved tree's provenance is not trusted: what is missing or of another type is left out.
Json provenance_of(const Octree& tree) {
    const Json json = Json::parse(
        tree.provenance, [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) { return depth < 4; }, false);
    return json.is_object() ? json : Json::object();
}

LoadedOctree load_saved(const Path& path) {
    LoadedOctree loaded;
    loaded.load_time = time_taken([&] { loaded.tree = read_octree(path); });
    Json provenance = provenance_of(loaded.tree);
    for (const Json& note : provenance["notes"]) {
        if (note.is_string()) {
            loaded.notes.push_back(note);
        }
    }
    if (const Json& ms = provenance["build_ms"]; ms.is_number() && std::abs(ms.get<double>()) < 1e9) {
        loaded.build_time = from_milliseconds(ms);
    }
    return loaded;
}

LoadedOctree load_and_rebuild(const Path& path, const BuildOptions& options) {
    LoadedOctree loaded = load_saved(path);
    if (options != BuildOptions{}) {
        const Octree saved = loaded.tree;
        Mesh mesh{{saved.positions.begin(), saved.positions.end()},
                  {saved.normals.begin(), saved.normals.end()},
                  {saved.triangles.begin(), saved.triangles.end()},
                  saved.skipped_triangles};
        orient(mesh, {options.up, options.height_scale});
        loaded.tree = build_octree(std::move(mesh), options.max_triangles, all_cores());
        loaded.tree.provenance = saved.provenance;
    }
    return loaded;
}

LoadedOctree import_and_build(const Path& source, const BuildOptions& options, Progress& progress) {
    LoadedOctree loaded;
    Json references = Json::object();
    loaded.build_time = time_taken([&] {
        ImportedMesh imported = import_mesh(source, {options.up, options.height_scale}, progress);
        for (const std::string& name : imported.referenced_files) {
            references[name] = hash_of_file(source.parent_path() / name);
        }
        loaded.notes = imported.notes;
        progress.report("Building the octree", 0.9);
        loaded.tree = build_octree(std::move(imported.mesh), options.max_triangles, all_cores());
    });
    loaded.tree.provenance = to_text({{"references", references}});
    return loaded;
}

bool references_unchanged(const Octree& tree, const Path& source) {
    const Json references = provenance_of(tree)["references"];
    for (const auto& item : references.items()) {
        const Path file = source.parent_path() / item.key();
        if (std::error_code missing; !is_regular_file(file, missing) || item.value() != hash_of_file(file)) {
            return false;
        }
    }
    return true;
}

/// The name picks the importer, and gives an SRTM tile its latitude, so that much of it is in the key.
Path entry_for(const Path& source, const std::string& hash, const BuildOptions& options, const Path& folder) {
    const std::string extension = extension_of(source);
    const std::string key =
        fmt::format("{} {} {} {} {} {} {} {}", octree_version, cache_edition, hash, extension,
                    extension == ".hgt" || extension == ".gz" || extension == ".zip" ? source.filename().string() : "",
                    static_cast<int>(options.up), options.height_scale, options.max_triangles);
    return folder / fmt::format("{}{:016x}.oct", entry_prefix, hash_of(bytes_of(key)));
}

void save_entry(const LoadedOctree& loaded, const Path& entry) {
    // Only an entry keeps these, since it stands for its source. A file that the user builds is the same every time.
    Octree tree = loaded.tree;
    Json provenance = provenance_of(tree);
    provenance["build_ms"] = in_milliseconds(loaded.build_time.value_or(0ns));
    provenance["notes"] = loaded.notes;
    tree.provenance = to_text(provenance);
    if (std::error_code cause; !create_directories(entry.parent_path(), cause) && cause) {
        fail("{}: cannot be made: {}", entry.parent_path().string(), cause.message());
    }
    OutputFile file(entry);
    write_octree(tree, file);
    trim_cache(entry.parent_path(), max_cache_bytes, entry);
}

} // namespace

LoadedOctree load_octree(const Path& source, const BuildOptions& options, Progress& progress) {
    return with_context(source.string(), [&] {
        return is_saved_tree(source) ? load_and_rebuild(source, options) : import_and_build(source, options, progress);
    });
}

LoadedOctree load_octree_cached(const Path& source, const BuildOptions& options, const Path& cache_folder,
                                Progress& progress, const std::function<std::string(const Path&)>& hash_source) {
    if (cache_folder.empty() || with_context(source.string(), [&] { return is_saved_tree(source); })) {
        return load_octree(source, options, progress);
    }
    const auto stamp = [&] {
        std::error_code missing;
        return std::pair(last_write_time(source, missing), file_size(source, missing));
    };
    const auto stamp_when_hashed = stamp();
    const Path entry =
        with_context(source.string(), [&] { return entry_for(source, hash_source(source), options, cache_folder); });
    std::vector<std::string> notes;
    if (std::error_code ignored; exists(entry, ignored)) {
        try {
            if (LoadedOctree saved = load_saved(entry); references_unchanged(saved.tree, source)) {
                last_write_time(entry, fs::file_time_type::clock::now(), ignored);
                saved.cache = CacheUse::hit;
                saved.cache_entry = entry;
                return saved;
            }
        } catch (const Error& error) {
            notes.push_back(fmt::format("rebuilt the cache entry {}, which {}", entry.string(), error.what()));
        }
    }
    LoadedOctree loaded = load_octree(source, options, progress);
    loaded.cache = CacheUse::miss;
    try {
        // A source that changed during the import must not be filed under its old content.
        if (stamp() == stamp_when_hashed) {
            save_entry(loaded, entry);
            loaded.cache_entry = entry;
        }
    } catch (const Error& error) {
        notes.push_back(fmt::format("the octree was not cached: {}", error.what()));
    }
    loaded.cache_notes = notes;
    return loaded;
}

Octree add_levels(LoadedOctree loaded, Progress& progress) {
    const bool had_levels = !loaded.tree.levels.empty();
    loaded.tree = with_levels(loaded.tree, all_cores(), progress);
    try {
        if (!had_levels && !loaded.cache_entry.empty()) {
            save_entry(loaded, loaded.cache_entry);
        }
    } catch (const Error&) {
        // The entry is whole without them, and they are built again next time.
    }
    return loaded.tree;
}

void trim_cache(const Path& folder, std::uintmax_t most_bytes, const Path& spared) {
    std::error_code ignored; // Another copy may be trimming too.
    std::vector<std::pair<fs::file_time_type, Path>> entries;
    for (const fs::directory_entry& file : fs::directory_iterator(folder, ignored)) {
        const std::string name = file.path().filename().string();
        const fs::file_time_type used = file.last_write_time(ignored);
        if (name.starts_with(fmt::format(".{}", entry_prefix)) && name.ends_with(TempFile::suffix)) {
            TempFile::remove_if_abandoned(file);
        } else if (name.starts_with(entry_prefix) && name.size() == entry_prefix.size() + 20 &&
                   name.ends_with(".oct") && fs::is_regular_file(file.symlink_status(ignored)) &&
                   starts_as_octree(file)) {
            entries.emplace_back(used, file);
        }
    }
    std::sort(entries.rbegin(), entries.rend());
    std::uintmax_t total = 0;
    for (const auto& [used, path] : entries) {
        const std::uintmax_t size = file_size(path, ignored);
        total += ignored ? 0 : size;
        if (total > most_bytes && path != spared) {
            fs::remove(path, ignored);
        }
    }
}

} // namespace framelab::terrain
