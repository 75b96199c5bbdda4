#pragma once

#include "engine/platform/input_file.hpp"
#include "engine/platform/progress.hpp"

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace framelab {

/// Lets runs share what they load. An asset is immutable, and lives as long as some run holds it.
class AssetStore {
public:
    /// The asset that `key` names, made by `load` unless it is alive already. Keys start with the kind of asset.
    template <typename Asset, typename Load>
    [[nodiscard]] std::shared_ptr<const Asset> get(const std::string& key, const Load& load) {
        const std::shared_ptr<Slot> slot = slot_of(key);
        const std::lock_guard lock(slot->loading); // A second asker waits, and gets what the first one loaded.
        std::shared_ptr<const void> asset = slot->asset.lock();
        if (!asset) {
            slot->asset = asset = std::make_shared<const Asset>(load());
        }
        return std::static_pointer_cast<const Asset>(asset);
    }

    /// Names a file as it is now, so that one which was saved again is loaded again.
    [[nodiscard]] static std::string key_of(const Path& file);

    /// The hash of a file's content; empty for a pipe, which has nothing left once it is read.
    [[nodiscard]] std::shared_ptr<const std::string> hash_of(const Path& file) {
        return get<std::string>("hash " + key_of(file), [&] { return is_other(file) ? "" : hash_of_file(file); });
    }

private:
    struct Slot {
        std::mutex loading;
        std::weak_ptr<const void> asset;
    };
    [[nodiscard]] std::shared_ptr<Slot> slot_of(const std::string& key);

    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<Slot>> slots_;
};

/// What making a run needs, on whichever thread does it.
struct Loader {
    AssetStore& store;
    Progress& progress;
    bool is_for_window = false; ///< which takes a preview at once, and the rest when it is ready
};

} // namespace framelab
