#pragma once

#include "engine/desktop/context.hpp"
#include "engine/image/difference.hpp"
#include "engine/image/png.hpp"
#include "engine/view/painter.hpp"
#include "support.hpp"

namespace framelab {

inline void write_png(const Path& path, const Image& image) {
    OutputFile file(path);
    file.write(encode_png(image));
    file.commit();
}

template <typename Colouring>
Image image_from(Size size, const Colouring& colour_at) {
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image.at(x, y) = colour_at(x, y);
        }
    }
    return image;
}

inline Pixel grey(int level) {
    const auto byte = static_cast<std::uint8_t>(level);
    return {byte, byte, byte};
}

/// Bounds the worst and the mean error, and saves the difference where it fails.
inline testing::AssertionResult alike(const Image& a, const Image& b, int worst = 0, double mean = 0) {
    if (a.size != b.size) {
        return testing::AssertionFailure() << "their sizes differ";
    }
    const Difference found = difference(a, b);
    if (found.max_error <= worst && found.mean_error <= mean) {
        return testing::AssertionSuccess();
    }
    const Path heat = Path(PROGRAM).parent_path() /
                      fmt::format("failed-{}.png", testing::UnitTest::GetInstance()->current_test_info()->name());
    write_png(heat, heat_map(a, b, 255.0 / found.max_error));
    return testing::AssertionFailure() << "worst error " << found.max_error << ", mean " << found.mean_error << "; see "
                                       << heat;
}

/// A test that draws. Reading a picture back fails on any OpenGL error.
class Drawing : public InFolder {
protected:
    Image shot(const std::string& scene, Assignments assignments) {
        assignments.insert(assignments.begin(), {{"size", "640x480"}, {"overlay", "off"}});
        return read_picture(painter.paint(finished_run(scene, assignments)));
    }

    GlContext context;
    Renderer renderer;
    Painter painter{renderer};
};

} // namespace framelab
