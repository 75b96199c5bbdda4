#include "window/model/code_files.hpp"

#include "core/text.hpp"
#include "platform/output_file.hpp"
#include "run/asset_store.hpp"
#include "script/code.hpp"

#include <nlohmann/json.hpp>

namespace framelab {

std::optional<std::string> CodeFiles::take_change(const std::string& file) {
    if (std::error_code missing; !std::filesystem::is_regular_file(file, missing)) {
        return std::nullopt;
    }
    Seen& seen = seen_[file];
    if (const std::string stamp = AssetStore::key_of(file); std::exchange(seen.stamp, stamp) == stamp) {
        return std::nullopt;
    }
    const std::string text = read_code(file).text;
    const std::uint64_t before = std::exchange(seen.hash, hash_of(bytes_of(text)));
    return before != 0 && before != seen.hash ? std::optional(text) : std::nullopt;
}

void CodeFiles::save(const std::string& file, const std::string& text) {
    OutputFile output(file);
    output.write(text);
    output.commit();
    seen_[file] = {hash_of(bytes_of(text)), AssetStore::key_of(file)};
}

bool CodeFiles::holds(const std::string& file, const std::string& text) const {
    const std::uint64_t hash = hash_of(bytes_of(text));
    return std::any_of(seen_.begin(), seen_.end(), [&](const auto& each) {
        return (file.empty() || each.first == file) && each.second.hash == hash;
    });
}

Json CodeFiles::json() const {
    Json json = Json::object();
    for (const auto& [file, seen] : seen_) {
        if (std::error_code missing; std::filesystem::exists(file, missing)) {
            json[escaped_for_json(file)] = seen.hash;
        }
    }
    return json;
}

void CodeFiles::read(const Json& stored) {
    for (const auto& [file, hash] : stored.get<std::map<std::string, std::uint64_t>>()) {
        seen_[percent_decoded(file)] = {hash};
    }
}

} // namespace framelab
