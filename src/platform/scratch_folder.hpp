#pragma once

#include "core/error.hpp"
#include "platform/output_file.hpp"

namespace framelab {

/// A new folder that is deleted, with all in it, when its owner goes.
class ScratchFolder {
public:
    explicit ScratchFolder(Path path = draft_beside(std::filesystem::temp_directory_path() / "framelab"))
        : path_(std::move(path)) {
        if (std::error_code cause; !create_directory(path_, cause)) {
            fail("cannot be written: {}", cause ? cause.message() : "a scratch folder of that name exists");
        }
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        remove_all(path_, ignored);
    }

    [[nodiscard]] const Path& path() const { return path_; }

private:
    Path path_;
};

} // namespace framelab
