#include "modules/terrain/mesh/desktop/packed_tile.hpp"

#include "engine/core/error.hpp"
#include "modules/terrain/mesh/mesh.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <array>

namespace framelab::terrain {

std::optional<PackedTile> unpack_tile(Bytes file, const Path& path) {
    const std::unique_ptr<archive, int (*)(archive*)> packed(archive_read_new(), archive_read_free);
    archive_read_support_filter_gzip(packed.get());
    archive_read_support_format_zip(packed.get());
    archive_read_support_format_raw(packed.get());
    const auto checked = [&](auto result) {
        if (result < ARCHIVE_OK && result != ARCHIVE_WARN) {
            const char* cause = archive_error_string(packed.get());
            fail("is cut off or damaged: {}", cause != nullptr ? cause : "it cannot be unpacked");
        }
        return result;
    };
    checked(archive_read_open_memory(packed.get(), file.data(), file.size()));
    std::optional<PackedTile> tile;
    for (archive_entry* entry = nullptr; checked(archive_read_next_header(packed.get(), &entry)) != ARCHIVE_EOF;) {
        const char* inner = archive_entry_pathname(entry);
        const Path name = archive_format(packed.get()) == ARCHIVE_FORMAT_RAW || inner == nullptr
                              ? path.stem()
                              : Path(inner).filename();
        // macOS adds a hidden twin of each file.
        if (extension_of(name) != ".hgt" || name.string().starts_with('.')) {
            continue;
        }
        if (tile) {
            ++tile->others;
            continue;
        }
        tile = {name.string(), {}};
        std::array<char, 1 << 16> block{};
        for (la_ssize_t size = 0; (size = checked(archive_read_data(packed.get(), block.data(), block.size()))) > 0;) {
            tile->heights.append(block.data(), static_cast<std::size_t>(size));
            check_triangle_count(tile->heights.size());
        }
    }
    return tile;
}

} // namespace framelab::terrain
