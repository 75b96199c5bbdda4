#include "engine/run/asset_store.hpp"

#include <fmt/format.h>

namespace framelab {

std::string AssetStore::key_of(const Path& file) {
    std::error_code missing;
    return fmt::format("{} {} {}", file_size(file, missing), last_write_time(file, missing).time_since_epoch().count(),
                       file.string());
}

std::shared_ptr<AssetStore::Slot> AssetStore::slot_of(const std::string& key) {
    const std::lock_guard lock(mutex_);
    std::erase_if(slots_, [](const auto& entry) {
        if (entry.second.use_count() > 1) {
            return false;
        }
        const std::lock_guard idle(entry.second->loading);
        return entry.second->asset.expired();
    });
    std::shared_ptr<Slot>& slot = slots_[key];
    return slot ? slot : slot = std::make_shared<Slot>();
}

} // namespace framelab
