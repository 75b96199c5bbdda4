#include "engine/platform/input_file.hpp"

#include "engine/core/error.hpp"
#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/file_roles.hpp"
#include "engine/platform/huge_pages.hpp"
#include "engine/platform/system_files.hpp"

#include <xxhash.h>

namespace framelab {

Descriptor open_for_reading(const Path& path) {
    if (std::error_code ignored; is_directory(path, ignored)) {
        fail("is a folder, not a file");
    }
    Descriptor file = open_file(path, Access::read);
    if (!file.is_open()) {
        fail("cannot be read: {}", system_cause());
    }
    note_input(path);
    return file;
}

void InputFile::check_size(const Path& path) {
    std::error_code unknown;
    if (const std::uintmax_t size = file_size(path, unknown); !unknown && size > limits::max_file_bytes) {
        fail("is too large: it has {} bytes, and the limit is {} GiB", with_commas(size), limits::max_file_bytes >> 30);
    }
}

InputFile::InputFile(const Path& path) {
    check_size(path);
    const Descriptor file = open_for_reading(path);
    std::error_code unknown;
    if (const auto size = static_cast<std::size_t>(file_size(path, unknown)); !unknown && size > 0) {
        const std::shared_ptr<std::byte> memory(static_cast<std::byte*>(::operator new(size)),
                                                [](void* block) { ::operator delete(block); });
        ask_for_huge_pages(memory.get(), size);
        bytes_ = {memory.get(), file.read({memory.get(), size})};
        storage_ = memory;
        return;
    }
    constexpr std::size_t chunk = 1 << 20;
    auto content = std::make_shared<std::vector<std::byte>>();
    for (std::size_t count = chunk; count == chunk;) {
        const std::size_t size = content->size();
        if (size >= limits::memory_budget / 4) {
            fail("gives more than {} MiB through a pipe; save it as a file first", size >> 20);
        }
        content->resize(size + chunk);
        count = file.read(std::span(*content).subspan(size));
        content->resize(size + count);
    }
    bytes_ = *content;
    storage_ = content;
}

std::uint64_t hash_of(Bytes bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

Hasher::Hasher() : state_(XXH3_createState(), XXH3_freeState) {
    XXH3_64bits_reset(state_.get());
}

void Hasher::add(Bytes bytes) {
    XXH3_64bits_update(state_.get(), bytes.data(), bytes.size());
}

std::uint64_t Hasher::result() const {
    return XXH3_64bits_digest(state_.get());
}

std::string hash_of_file(const Path& path) {
    const Descriptor file = open_for_reading(path);
    Hasher hasher;
    std::vector<std::byte> buffer(1 << 18);
    while (const std::size_t count = file.read(buffer)) {
        hasher.add(std::span(buffer).first(count));
    }
    return fmt::format("{:016x}", hasher.result());
}

std::string extension_of(const Path& path) {
    return lower(path.extension().string());
}

} // namespace framelab
