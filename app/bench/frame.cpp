#include "bench/timing.hpp"
#include "offscreen.hpp"

#include <nlohmann/json.hpp>

#include <array>

namespace framelab {
namespace {

Exit run_bench_frame(const Call& call) {
    Workshop workshop;
    Studio studio;
    const Scene& scene = find_scene("spheres");
    Settings without_blur = scene.defaults();
    without_blur.set("dof", "off");
    Run plain = workshop.start(scene, without_blur);
    Run blurred = workshop.start(scene, scene.defaults());

    const Size size = without_blur.size("size");
    const gl::Target source(size, gl::Format::rgba8);
    const gl::Target target(size, gl::Format::rgba8);
    studio.painter.paint(plain).copy_to(source);
    const std::array everywhere{whole(size)};

    // Sixteen moments, through one swing of the focus.
    constexpr int moments = 16;
    std::array<double, 3> means{};
    double worst = 0;
    for (int moment = 1; moment <= moments; ++moment) {
        workshop.progress.report("Measuring", static_cast<double>(moment) / moments);
        plain.advance({.frames = 8 * moment}, workshop.progress);
        blurred.advance({.frames = 8 * moment}, workshop.progress);
        const std::vector<double> ms =
            race(7, {[&] { studio.renderer.copy(source.texture(), target, everywhere, gl::Blend::replace); },
                     [&] { studio.painter.paint(plain); }, [&] { studio.painter.paint(blurred); }});
        for (std::size_t i = 0; i < means.size(); ++i) {
            means[i] += ms[i] / moments;
        }
        worst = std::max(worst, ms[2]);
    }
    workshop.progress.erase_line();
    call.print({{"renderer", gl::Context::renderer()},
                {"copy_ms", means[0]},
                {"plain_ms", means[1]},
                {"dof_ms", means[2]},
                {"plain_copies", means[1] / means[0]},
                {"dof_copies", means[2] / means[0]},
                {"worst_dof_copies", worst / means[0]}});
    return Exit::success;
}

} // namespace

Command bench_frame_command() {
    return {
        .usage = {.name = "bench frame",
                  .summary =
                      "Measures a frame of spheres in bilinear full-screen copies. It is 1280x720, overlay included."},
        .run = run_bench_frame};
}

} // namespace framelab
