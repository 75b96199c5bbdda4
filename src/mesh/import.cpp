#include "mesh/import.hpp"

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "mesh/heightmap.hpp"
#include "platform/child_process.hpp"

#include <poll.h>

#include <array>
#include <cmath>

namespace framelab {
namespace {

template <typename Container>
void send_block(const Descriptor& pipe, const Container& block) {
    const std::uint64_t count = block.size();
    if (!pipe.write(std::as_bytes(std::span(&count, 1))) || !pipe.write(std::as_bytes(std::span(block)))) {
        fail("the reader of the pipe has gone");
    }
}

template <typename Container>
Container receive_block(const Descriptor& pipe) {
    std::uint64_t count = 0;
    bool whole = pipe.read(std::as_writable_bytes(std::span(&count, 1))) == sizeof count;
    Container block;
    block.resize(whole ? count : 0);
    whole = whole && pipe.read(std::as_writable_bytes(std::span(block))) == std::span(block).size_bytes();
    if (!whole) {
        fail("is damaged: the importer crashed on it");
    }
    return block;
}

std::vector<std::string> receive_lines(const Descriptor& pipe) {
    const auto text = receive_block<std::string>(pipe);
    return text.empty() ? std::vector<std::string>() : split(text, '\0');
}

void import_and_send(const Path& path, const Descriptor& pipe) {
    ImportedMesh imported;
    std::string failure;
    try {
        imported = read_with_assimp(path);
    } catch (const std::exception& error) {
        failure = error.what();
    }
    const std::string_view separator("\0", 1);
    send_block(pipe, failure);
    send_block(pipe, imported.mesh.positions);
    send_block(pipe, imported.mesh.triangles);
    send_block(pipe, std::array{imported.mesh.skipped_triangles});
    send_block(pipe, join(imported.referenced_files, separator));
    send_block(pipe, join(imported.warnings, separator));
}

/// Assimp reports no progress, so the share shown is a guess from the file's size. Far past that guess, it has hung.
void await_importer(const Descriptor& pipe, std::size_t file_bytes, Progress& progress) {
    const double megabytes = static_cast<double>(file_bytes) / 1e6;
    const double patience = 60 + 2 * megabytes;
    const auto start = std::chrono::steady_clock::now();
    for (pollfd waiting{pipe.get(), POLLIN, 0}; poll(&waiting, 1, 50) <= 0;) {
        const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        progress.report("Importing", 1 - std::exp(-seconds / (0.2 + megabytes / 40)));
        if (seconds > patience) {
            fail("may be damaged: the importer had not finished after {:.0f} s", patience);
        }
    }
}

ImportedMesh import_in_child(const Path& path, std::size_t file_bytes, Progress& progress) {
    Pipe pipe = make_pipe();
    const ChildProcess child = ChildProcess::fork([&] { import_and_send(path, pipe.write_end); });
    pipe.write_end.close();
    await_importer(pipe.read_end, file_bytes, progress);
    if (const auto failure = receive_block<std::string>(pipe.read_end); !failure.empty()) {
        throw Error(failure);
    }
    ImportedMesh imported;
    imported.mesh.positions = receive_block<std::vector<glm::vec3>>(pipe.read_end);
    imported.mesh.triangles = receive_block<std::vector<Triangle>>(pipe.read_end);
    imported.mesh.skipped_triangles = receive_block<std::vector<std::uint64_t>>(pipe.read_end).at(0);
    imported.referenced_files = receive_lines(pipe.read_end);
    imported.warnings = receive_lines(pipe.read_end);
    return imported;
}

} // namespace

ImportedMesh import_mesh(const Path& path, Orientation orientation, Progress& progress) {
    const InputFile file(path);
    progress.report("Importing", 0);
    if (file.bytes().size() > limits::max_mesh_file) {
        fail("is too large: the limit for a mesh file is {} GiB", limits::max_mesh_file >> 30);
    }
    ImportedMesh imported;
    if (file.bytes().empty()) {
        fail("is empty");
    } else if (extension_of(path) == ".hgt") {
        imported.mesh = mesh_from_hgt(file.bytes(), path.filename().string());
        orientation.up = UpAxis::y;
        if (const auto side = std::lround(std::sqrt(file.bytes().size() / 2)); side != 1201 && side != 3601) {
            imported.warnings.push_back(
                fmt::format("this tile has {} heights a side, not SRTM's 1201 or 3601, so it may be cut off", side));
        }
    } else if (file.text().starts_with("\x89PNG")) {
        imported.mesh = mesh_from_png(file.bytes());
        orientation.up = UpAxis::y;
    } else if (file.text().starts_with("\xff\xd8\xff")) {
        fail("is a JPEG picture, and a heightmap must be a grey PNG");
    } else {
        imported = import_in_child(path, file.bytes().size(), progress);
    }
    if (imported.mesh.triangles.empty()) {
        fail("has no triangles{}", imported.mesh.skipped_triangles > 0
                                       ? " with finite corners"
                                       : ": it is a point cloud, lines alone, or no mesh at all");
    }
    orient(imported.mesh, orientation);
    return imported;
}

} // namespace framelab
