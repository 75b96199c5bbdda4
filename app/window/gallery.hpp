#pragma once

#include "engine/gl/target.hpp"
#include "engine/image/image.hpp"

#include <deque>

namespace framelab {

/// Where the window saves its screenshots and clips, with the last few screenshots to click on.
class Gallery {
public:
    struct Thumbnail {
        Path path;
        gl::Texture texture;
    };

    explicit Gallery(Path folder) : folder_(std::move(folder)) {}

    /// framelab-SUBJECT-NNNN.ENDING, with the first number that is free.
    [[nodiscard]] Path free_name(std::string_view subject, std::string_view ending) const;
    Path save(const Image& screenshot, std::string_view subject);
    /// The newest first.
    [[nodiscard]] const std::deque<Thumbnail>& thumbnails() const { return thumbnails_; }

private:
    Path folder_;
    std::deque<Thumbnail> thumbnails_;
};

} // namespace framelab
