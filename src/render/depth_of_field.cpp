#include "render/depth_of_field.hpp"

#include <fmt/format.h>

#include <bit>

namespace framelab {
namespace {

void set_lens(const gl::Program& program, Lens lens, Size picture) {
    program.set("focus", lens.focus);
    program.set("max_blur", lens.max_blur);
    program.set("row_scale", picture.height / reference_rows);
}

void set_band(const gl::Program& program, const Band& band) {
    const auto ramp = [](BandEdge edge) {
        const double slope = 0.5 / edge.half_width();
        return glm::vec2(slope, 0.5 - edge.sigma * slope);
    };
    program.set("near_ramp", ramp(band.near));
    program.set("far_ramp", ramp(band.far));
}

/// The texels that cover `tiles` in a picture shrunk by `factor`, and `margin` more all round.
std::vector<Rect> texels_of(const TileMask& tiles, int factor, int margin = 0) {
    std::vector<Rect> rects = tiles.rects();
    for (Rect& rect : rects) {
        rect = rect.in_squares(factor).grown(margin, margin);
    }
    return rects;
}

} // namespace

void DepthOfField::apply(Renderer& renderer, const gl::Target& scene, const Options& options,
                         const gl::Surface& picture) {
    gl::Device& device = renderer.device;
    const Size size = scene.size();
    if (options.view != PassView::picture) {
        const gl::Program& program =
            device.begin({.target = picture, .fragment = "dof_inspect.frag", .inputs = {{"scene", scene.texture()}}});
        set_lens(program, options.lens, size);
        program.set("show_blur", options.view == PassView::blur ? 1 : 0);
        device.fill();
        return;
    }

    const BandPlan plan = plan_bands(survey(device, scene), size, options.lens, options.quality == Quality::fast);
    const gl::Target& light = gl::sized(light_, size, gl::Format::rgba16f);
    light.clear({});
    for (const Band& band : plan.bands) {
        if (band.role == Band::Role::sharp) {
            const gl::Program& program = device.begin({.target = light,
                                                       .fragment = "dof_sharp.frag",
                                                       .inputs = {{"scene", scene.texture()}},
                                                       .blend = gl::Blend::over});
            set_lens(program, options.lens, size);
            set_band(program, band);
            device.fill(band.tiles.rects());
        } else {
            const gl::Texture& blurred = blur_band(device, scene, options.lens, band, plan.sigmas);
            renderer.copy(blurred, light, band.tiles.rects(), gl::Blend::over, 1 / static_cast<float>(band.factor));
        }
    }
    scene.copy_to(picture);
    device.begin({.target = picture, .fragment = "encode.frag", .inputs = {{"source", light.texture()}}});
    device.fill(plan.changed.rects());
}

std::vector<TileSurvey> DepthOfField::survey(gl::Device& device, const gl::Target& scene) {
    const gl::Target& tiles = gl::sized(survey_, scene.size().in_squares(TileMask::tile_side), gl::Format::rgba32i);
    const gl::Program& program = device.begin({.target = tiles,
                                               .fragment = "dof_survey.frag",
                                               .define = fmt::format("TILE {}", TileMask::tile_side),
                                               .inputs = {{"scene", scene.texture()}}});
    program.set("last", gl::as_vector(scene.size()) - 1);
    device.fill();
    static_assert(sizeof(TileSurvey) == 16 && std::endian::native == std::endian::little);
    std::vector<TileSurvey> result(tiles.size().area());
    tiles.read(result.data());
    return result;
}

const gl::Texture& DepthOfField::blur_band(gl::Device& device, const gl::Target& scene, Lens lens, const Band& band,
                                           double sigmas) {
    const Size size = scene.size().in_squares(band.factor);
    Scratch& scratch = scratch_[band.factor];
    const gl::Target& gathered = gl::sized(scratch.gathered, size, gl::Format::rgba32i);
    const gl::Target& across = gl::sized(scratch.across, size, gl::Format::rgba32i);
    const gl::Target& blurred = gl::sized(scratch.blurred, size, gl::Format::rgba16f);

    // Each step covers all that the next one reads, so nothing left from another band is ever seen.
    const int margin = band.factor > 1 ? 1 : 0;
    const int reach = band.reach * band.factor;
    const double top_sigma = band.top_sigma / band.factor;

    const gl::Program& gather =
        device.begin({.target = gathered, .fragment = "dof_gather.frag", .inputs = {{"scene", scene.texture()}}});
    set_lens(gather, lens, scene.size());
    set_band(gather, band);
    gather.set("last", gl::as_vector(scene.size()) - 1);
    gather.set("factor_bits", std::countr_zero(static_cast<unsigned>(band.factor)));
    gather.set("sigma_range", glm::vec2(band.role == Band::Role::fill ? top_sigma : 0, top_sigma));
    // In texels: shrinking by a box adds a variance of 1/12, and enlarging by a tent 1/6.
    gather.set("resampling_variance", band.factor > 1 ? 0.25 : 0);
    device.fill(texels_of(band.tiles.grown(reach, reach), band.factor, margin));

    const auto blur = [&](const gl::Target& source, const gl::Target& target, const char* define,
                          const TileMask& tiles) {
        const gl::Program& program = device.begin({.target = target,
                                                   .fragment = "dof_blur.frag",
                                                   .define = define,
                                                   .inputs = {{"source", source.texture()}}});
        program.set("last", gl::as_vector(size) - 1);
        program.set("reach", band.reach);
        program.set("sigmas", sigmas);
        program.set("idle_sigma", std::max(top_sigma / 2, 0.1));
        device.fill(texels_of(tiles, band.factor, margin));
    };
    blur(gathered, across, "", band.tiles.grown(0, reach));
    blur(across, blurred, "DOWN", band.tiles);
    return blurred.texture();
}

} // namespace framelab
