#include "commands/commands.hpp"
#include "engine/desktop/offscreen.hpp"
#include "engine/desktop/race.hpp"

#include <nlohmann/json.hpp>

#include <array>

namespace framelab {
namespace {

Exit run_bench_frame(const Call& call) {
    RunStarter starter;
    Offscreen offscreen;
    const Scene& scene = app_catalog().scene("spheres");
    const auto start = [&](const Assignments& changes) {
        Settings settings = scene.defaults();
        settings.assign(changes);
        return starter.start(scene, settings);
    };
    Run plain = start({{"dof", "off"}});
    Run blurred = start({});
    Run untiled = start({{"tiles", "off"}});
    // One for each, since a painter keeps the background of its last picture.
    Painter plain_painter(offscreen.renderer);
    Painter untiled_painter(offscreen.renderer);

    const Size size = plain.settings().as<PictureOptions>().size;
    const gl::Target source(size, gl::Format::rgba8);
    const gl::Target target(size, gl::Format::rgba8);
    plain_painter.paint(plain).copy_to(source);
    const std::array everywhere{whole(size)};
    untiled_painter.paint(untiled);

    // Sixteen moments, through one swing of the focus.
    constexpr int moments = 16;
    std::array<double, 4> means{};
    double worst = 0;
    for (int moment = 1; moment <= moments; ++moment) {
        starter.progress.report("Measuring", static_cast<double>(moment) / moments);
        for (Run* run : {&plain, &blurred, &untiled}) {
            run->advance({.frames = 8 * moment}, starter.progress);
        }
        const auto copy = [&] { offscreen.renderer.copy(source.texture(), target, everywhere, gl::Blend::replace); };
        std::vector<double> ms =
            race(7, {copy, [&] { plain_painter.paint(plain); }, [&] { offscreen.painter.paint(blurred); }});
        ms.push_back(race(0, {[&] { untiled_painter.paint(untiled); }}).front());
        for (std::size_t i = 0; i < means.size(); ++i) {
            means[i] += ms[i] / moments;
        }
        worst = std::max(worst, ms[2]);
    }
    starter.progress.erase_line();
    call.print({{"renderer", gl::renderer_name()},
                {"copy_ms", means[0]},
                {"plain_ms", means[1]},
                {"dof_ms", means[2]},
                {"plain_copies", means[1] / means[0]},
                {"dof_copies", means[2] / means[0]},
                {"worst_dof_copies", worst / means[0]},
                {"untiled_ms", means[3]},
                {"untiled_copies", means[3] / means[0]}});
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
