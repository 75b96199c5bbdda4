#include "render/depth_of_field.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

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

/// The texels that cover `tiles` in a picture shrunk by `factor`.
std::vector<Rect> texels_of(const TileMask& tiles, int factor) {
    std::vector<Rect> rects = tiles.rects();
    for (Rect& rect : rects) {
        rect = rect.in_squares(factor);
    }
    return rects;
}

/// Lays a shrunken band over the light, or where it is the last, straight into the picture.
void lay_enlarged(Renderer& renderer, const Band& band, const gl::Texture& blurred, const gl::Target& light,
                  const gl::Surface& picture) {
    const float scale = 1 / static_cast<float>(band.factor);
    renderer.copy(blurred, light, (band.at_bottom - band.on_top).rects(), gl::Blend::replace, scale);
    renderer.copy(blurred, light, (band.tiles - band.at_bottom - band.on_top).rects(), gl::Blend::over, scale);
    const auto finish = [&](const char* define, const TileMask& tiles) {
        const gl::Program& program =
            renderer.device.begin({.target = picture,
                                   .fragment = "encode.frag",
                                   .define = define,
                                   .inputs = {{"source", light.texture()}, {"band", blurred}}});
        program.set("uv_scale", scale / glm::vec2(gl::as_vector(blurred.size())));
        renderer.device.fill(tiles.rects());
    };
    finish("BAND", band.on_top - band.at_bottom);
    finish("BAND,ALONE", band.on_top & band.at_bottom);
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
    scene.copy_to(picture);
    TileMask unfinished = plan.changed;
    for (const Band& band : plan.bands) {
        if (band.role == Band::Role::sharp) {
            const gl::Program& program = device.begin({.target = light,
                                                       .fragment = "dof_sharp.frag",
                                                       .inputs = {{"scene", scene.texture()}},
                                                       .blend = gl::Blend::over});
            set_lens(program, options.lens, size);
            set_band(program, band);
            device.fill(band.tiles.rects());
        } else if (band.factor == 1) {
            blur_band(device, scene, options.lens, band, plan.sigmas, light);
        } else {
            const gl::Target& blurred =
                gl::sized(scratch_[band.factor].blurred, size.in_squares(band.factor), gl::Format::rgba16f);
            // Enlarging reads half a texel past the band's tiles, where it must find nothing.
            blurred.clear({});
            blur_band(device, scene, options.lens, band, plan.sigmas, blurred);
            lay_enlarged(renderer, band, blurred.texture(), light, picture);
            unfinished = unfinished - band.on_top;
        }
    }
    device.begin({.target = picture, .fragment = "encode.frag", .inputs = {{"source", light.texture()}}});
    device.fill(unfinished.rects());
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

void DepthOfField::blur_band(gl::Device& device, const gl::Target& scene, Lens lens, const Band& band, double sigmas,
                             const gl::Target& blurred) {
    const Size size = scene.size().in_squares(band.factor);
    Scratch& scratch = scratch_[band.factor];
    const gl::Target& gathered = gl::sized(scratch.gathered, size, gl::Format::rgba32i);
    const gl::Target& across = gl::sized(scratch.across, size, gl::Format::rgba32i);

    // In texels: shrinking by a box adds a variance of 1/12, and enlarging by a tent 1/6.
    const double resampling = band.factor > 1 ? 0.25 : 0;
    const auto in_texels = [&](double sigma) {
        return std::sqrt(std::max(std::pow(sigma / band.factor, 2) - resampling, 0.01));
    };

    const auto gather = [&](const gl::Target& target, const TileMask& tiles, bool every_pixel) {
        if (tiles.empty()) {
            return;
        }
        const int block = every_pixel ? std::min(band.factor, 4) : 1;
        const gl::Program& program = device.begin({.target = target,
                                                   .fragment = "dof_gather.frag",
                                                   .define = fmt::format("BLOCK {}", block),
                                                   .inputs = {{"scene", scene.texture()}}});
        set_lens(program, lens, scene.size());
        set_band(program, band);
        program.set("last", gl::as_vector(scene.size()) - 1);
        program.set("factor", band.factor);
        program.set("rows", band.factor);
        program.set("block_bits", std::countr_zero(static_cast<unsigned>(band.factor / block)));
        program.set("sigma_range", glm::vec2(in_texels(band.least_sigma), in_texels(band.top_sigma)));
        program.set("resampling_variance", resampling);
        program.set("smooth_depth", 1);
        device.fill(texels_of(tiles - band.near_steps, band.factor));
        program.set("smooth_depth", 0);
        device.fill(texels_of(tiles & band.near_steps, band.factor));
    };
    const auto blur = [&](const gl::Target& source, const gl::Target& target, bool down,
                          const std::vector<Rect>& texels) {
        const gl::Program& program =
            device.begin({.target = target,
                          .fragment = "dof_blur.frag",
                          .define = down ? "DOWN" : "",
                          .inputs = {{"source", source.texture()}},
                          .blend = down && band.factor == 1 ? gl::Blend::over : gl::Blend::replace});
        program.set("last", gl::as_vector(size) - 1);
        program.set("reach", band.reach);
        program.set("sigmas", sigmas);
        program.set("idle_sigma", in_texels(band.least_sigma));
        device.fill(texels);
    };
    gather(gathered, band.sampled, false);
    gather(gathered, band.averaged, true);
    gather(across, band.not_blurred_across, false);
    blur(gathered, across, false, texels_of(band.blurred_across, band.factor));
    blur(across, blurred, true, texels_of(band.blurred_down, band.factor));
}

} // namespace framelab
