#include "window/gallery.hpp"

#include "engine/image/png.hpp"
#include "engine/image/resample.hpp"
#include "engine/platform/output_file.hpp"

#include <fmt/format.h>

namespace framelab {

Path Gallery::free_name(std::string_view subject, std::string_view ending) const {
    Path path;
    for (int number = 1; path.empty() || exists(symlink_status(path)); ++number) {
        path = absolute(folder_ / fmt::format("framelab-{}-{:04}{}", subject, number, ending));
    }
    return path;
}

Path Gallery::save(const Image& screenshot, std::string_view subject) {
    constexpr std::size_t most = 4;
    constexpr Size size{176, 108};
    Path path = free_name(subject, ".png");
    OutputFile file(path);
    save_png(screenshot, file);
    thumbnails_.push_front(
        {path, gl::Texture(size, gl::Format::rgba8, fitted_to_height(screenshot, size).pixels.data())});
    if (thumbnails_.size() > most) {
        thumbnails_.pop_back();
    }
    return path;
}

} // namespace framelab
