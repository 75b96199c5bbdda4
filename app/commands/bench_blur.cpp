#include "commands/commands.hpp"
#include "demo/dof/blur.hpp"
#include "demo/dof/depth_of_field.hpp"
#include "demo/spheres/overlay.hpp"
#include "engine/core/random.hpp"
#include "engine/desktop/offscreen.hpp"
#include "engine/desktop/race.hpp"
#include "engine/image/difference.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <cmath>

namespace framelab {
namespace {

constexpr Size blur_bench_size{1280, 720};

/// Thirds of a checker, noise, and bright discs on black.
Image harsh_picture() {
    Image image(blur_bench_size);
    Random random(1);
    const auto level = [&] { return static_cast<std::uint8_t>(random(0, 256)); };
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const int third = 3 * x / image.size.width;
            const int square = 1 << (6 * y / image.size.height);
            const bool lit =
                third == 0 ? (x / square + y / square) % 2 == 0 : std::hypot(x % 60 - 30, y % 60 - 30) < 2 + y / 36.0;
            const std::uint8_t grey = lit ? 255 : 0;
            image.at(x, y) = third == 1 ? Pixel{level(), level(), level()} : Pixel{grey, grey, grey};
        }
    }
    return image;
}

/// Capped, so that equal pictures have a number too.
double psnr_between(const gl::Target& a, const gl::Target& b) {
    return difference(read_picture(a), read_picture(b)).psnr.value_or(100);
}

Json uniform_case(Renderer& renderer, double sigma) {
    const gl::Texture harsh(blur_bench_size, gl::Format::rgba8, harsh_picture().pixels.data());
    const gl::Target light(blur_bench_size, gl::Format::rgba16f);
    const gl::Program& decode =
        renderer.device.begin({.program = renderer.device.program({.fragment = "layers/prepare.frag"}),
                               .target = light,
                               .inputs = {{"source", harsh}}});
    decode.set("premultiplied", false);
    decode.set("linear", true);
    renderer.device.fill();

    Blur blur(renderer);
    const gl::Target blurred(blur_bench_size, gl::Format::rgba16f);
    const auto run = [&](Quality quality) {
        blur.gaussian({light.texture(), whole(blur_bench_size), blurred}, sigma, quality);
    };
    const auto picture = [&](Quality quality) {
        gl::Target encoded(blur_bench_size, gl::Format::rgba8);
        run(quality);
        renderer.encode(blurred.texture(), encoded);
        return encoded;
    };
    const std::vector<double> ms =
        race(sigma < 6 ? 80 : 15, {[&] { run(Quality::reference); }, [&] { run(Quality::fast); }});
    return {{"name", fmt::format("sigma-{:g}", sigma)},
            {"speedup", ms[0] / ms[1]},
            {"psnr", psnr_between(picture(Quality::reference), picture(Quality::fast))},
            {"reference_ms", ms[0]},
            {"fast_ms", ms[1]}};
}

Json spheres_case(Renderer& renderer, RunStarter& starter) {
    const Scene& scene = app_catalog().scene("spheres");
    Settings settings = scene.defaults();
    settings.set(&FocusOptions::enabled, false);
    Run run = starter.start(scene, settings);
    run.advance({.time = 1s}, starter.progress);
    const gl::Target stage(blur_bench_size, gl::Format::rgba8);
    const gl::Target reference(blur_bench_size, gl::Format::rgba8);
    const gl::Target fast(blur_bench_size, gl::Format::rgba8);

    // Each pass gets the scene in the format that it asks for, drawn before its clock starts.
    DepthOfField reference_pass(renderer);
    DepthOfField fast_pass(renderer);
    const std::unique_ptr<View> view = scene.make_view(renderer);
    view->draw(run, stage, {});
    view->draw(run, reference_pass.scene(blur_bench_size, {.lens = {}, .quality = Quality::reference}), {});
    view->draw(run, fast_pass.scene(blur_bench_size, {.lens = {}, .has_highlights = true}), {});

    constexpr int stops = 11;
    std::array<double, 2> means{};
    Json worst;
    for (int stop = 0; stop < stops; ++stop) {
        const Lens lens{stop / (stops - 1.0), settings.as<FocusOptions>().max_blur};
        starter.progress.report("Sweeping the focus", lens.focus);
        const auto apply_reference = [&] { reference_pass.apply({lens, Quality::reference}, reference); };
        const auto apply_fast = [&] { fast_pass.apply({.lens = lens, .has_highlights = true}, fast); };
        const std::vector<double> ms = race(1, {apply_reference, apply_fast});
        means = {means[0] + ms[0] / stops, means[1] + ms[1] / stops};
        if (const double psnr = psnr_between(reference, fast); worst.is_null() || psnr < worst["psnr"]) {
            worst = {{"psnr", psnr}, {"worst_focus", lens.focus}, {"unblurred_psnr", psnr_between(reference, stage)}};
        }
    }
    Json result{{"name", "spheres"}, {"speedup", means[0] / means[1]}};
    result.update(worst);
    result.update({{"reference_ms", means[0]}, {"fast_ms", means[1]}});
    return result;
}

Exit run_bench_blur(const Call& call) {
    RunStarter starter;
    Offscreen offscreen;
    const Json cases{uniform_case(offscreen.renderer, 3), uniform_case(offscreen.renderer, 12),
                     spheres_case(offscreen.renderer, starter)};
    starter.progress.erase_line();
    call.print({{"renderer", gl::renderer_name()}, {"cases", cases}});
    return Exit::success;
}

} // namespace

Command bench_blur_command() {
    return {.usage = {.name = "bench blur",
                      .summary = "Measures the fast blur against the reference, in speed and in PSNR."},
            .run = run_bench_blur};
}

} // namespace framelab
