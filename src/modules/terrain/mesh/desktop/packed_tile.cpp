#include "modules/terrain/mesh/desktop/packed_tile.hpp"

#include "engine/core/error.hpp"
#include "modules/terrain/mesh/heightmap.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <array>

namespace framelab::terrain {

std::optional<ImportedMesh> mesh_from_packed_tile(Bytes file, const Path& path) {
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
    std::string first_name;
    std::string heights;
    std::size_t tiles = 0;
    for (archive_entry* entry = nullptr; checked(archive_read_next_header(packed.get(), &entry)) != ARCHIVE_EOF;) {
        const char* inner = archive_entry_pathname(entry);
        const Path name = archive_format(packed.get()) == ARCHIVE_FORMAT_RAW || inner == nullptr
                              ? path.stem()
                              : Path(inner).filename();
        // macOS adds a hidden twin of each file.
        if (extension_of(name) != ".hgt" || name.string().starts_with('.') || ++tiles > 1) {
            continue;
        }
        first_name = name.string();
        std::array<char, 1 << 16> block{};
        for (la_ssize_t size = 0; (size = checked(archive_read_data(packed.get(), block.data(), block.size()))) > 0;) {
            heights.append(block.data(), static_cast<std::size_t>(size));
            check_triangle_count(heights.size());
        }
    }
    if (tiles == 0) {
        return std::nullopt;
    }
    ImportedMesh imported{mesh_from_hgt(bytes_of(heights), first_name + ' ' + path.filename().string())};
    if (tiles > 1) {
        imported.notes.push_back(
            fmt::format("{} holds {} tiles, and only the first, {}, is read; unpack it to open another",
                        path.filename().string(), tiles, first_name));
    }
    return imported;
}

} // namespace framelab::terrain
