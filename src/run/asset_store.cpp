#include "run/asset_store.hpp"

#include <fmt/format.h>

namespace framelab {

std::string AssetStore::key_of(const Path& file) {
    std::error_code missing;
    return fmt::format("{} {} {}", file_size(file, missing), last_write_time(file, missing).time_since_epoch().count(),
                       file.string());
}

std::shared_ptr<const void> AssetStore::find(const std::string& key) {
    const std::lock_guard lock(mutex_);
    const auto found = assets_.find(key);
    return found == assets_.end() ? nullptr : found->second.lock();
}

void AssetStore::keep(const std::string& key, const std::shared_ptr<const void>& asset) {
    const std::lock_guard lock(mutex_);
    std::erase_if(assets_, [](const auto& entry) { return entry.second.expired(); });
    assets_[key] = asset;
}

} // namespace framelab
