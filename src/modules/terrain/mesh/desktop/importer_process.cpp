#include "modules/terrain/mesh/desktop/importer_process.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/child_process.hpp"

#include <array>
#include <cmath>

namespace framelab::terrain {
namespace {

constexpr std::string_view importer_word = "--serve-importer";

template <typename Container>
bool send_block(const Descriptor& pipe, const Container& block) {
    const std::uint64_t count = block.size();
    return pipe.write(std::as_bytes(std::span(&count, 1))) && pipe.write(std::as_bytes(std::span(block)));
}

template <typename Container>
Container receive_block(const Descriptor& pipe, ChildProcess& child) {
    std::uint64_t count = 0;
    bool whole = pipe.read(std::as_writable_bytes(std::span(&count, 1))) == sizeof count;
    Container block;
    block.resize(whole ? count : 0);
    if (whole && pipe.read(std::as_writable_bytes(std::span(block))) == std::span(block).size_bytes()) {
        return block;
    }
    if (const int status = child.wait(); ChildProcess::was_killed(status)) {
        fail("was not read: the importer was killed by signal {}, as happens when memory runs out", status - 128);
    }
    fail("is damaged: the importer crashed on it");
}

std::vector<std::string> receive_lines(const Descriptor& pipe, ChildProcess& child) {
    const auto text = receive_block<std::string>(pipe, child);
    return text.empty() ? std::vector<std::string>() : split(text, '\0');
}

/// Assimp reports no progress, so the share shown is a guess from the file's size. Far past that guess, it has hung.
void await_importer(const Descriptor& pipe, double megabytes, Progress& progress) {
    const double patience = 60 + 2 * megabytes;
    constexpr std::chrono::milliseconds wait(50);
    // Waits are counted, and no clock is read, so that time spent suspended is left out.
    for (int waits = 1; !pipe.is_readable(wait); ++waits) {
        const double seconds = std::chrono::duration<double>(waits * wait).count();
        progress.report("Importing", 1 - std::exp(-seconds / (0.2 + megabytes / 40)));
        if (seconds > patience) {
            fail("may be damaged: the importer had not finished after {:.0f} s", patience);
        }
    }
}

} // namespace

ImportedMesh import_in_child(const Path& path, Progress& progress) {
    Pipe pipe = make_pipe();
    ChildProcess child =
        ChildProcess::spawn_self({std::string(importer_word), path.string()}, {.output = pipe.write_end.get()});
    pipe.write_end.close();
    const Descriptor& answer = pipe.read_end;
    await_importer(answer, static_cast<double>(file_size(path)) / 1e6, progress);
    if (const auto failure = receive_block<std::string>(answer, child); !failure.empty()) {
        throw Error(failure);
    }
    ImportedMesh imported;
    imported.mesh.positions = receive_block<std::vector<glm::vec3>>(answer, child);
    imported.mesh.triangles = receive_block<std::vector<Triangle>>(answer, child);
    imported.mesh.skipped_triangles = receive_block<std::vector<std::uint64_t>>(answer, child).at(0);
    imported.referenced_files = receive_lines(answer, child);
    imported.notes = receive_lines(answer, child);
    return imported;
}

bool serve_importer(const std::vector<std::string>& words) {
    if (words.size() != 2 || words[0] != importer_word) {
        return false;
    }
    const Descriptor pipe = become_helper();
    ImportedMesh imported;
    std::string failure;
    try {
        imported = read_with_assimp(words[1]);
    } catch (const std::exception& error) {
        failure = error.what();
    }
    // If the reader has gone, there is nobody to tell.
    const std::string_view separator("\0", 1);
    static_cast<void>(send_block(pipe, failure) && send_block(pipe, imported.mesh.positions) &&
                      send_block(pipe, imported.mesh.triangles) &&
                      send_block(pipe, std::array{imported.mesh.skipped_triangles}) &&
                      send_block(pipe, join(imported.referenced_files, separator)) &&
                      send_block(pipe, join(imported.notes, separator)));
    return true;
}

} // namespace framelab::terrain
