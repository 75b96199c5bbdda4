#include "render/depth_of_field.hpp"

#include <fmt/format.h>

#include <array>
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

/// In texels: shrinking by a box adds a variance of 1/12, and enlarging by a tent 1/6.
double resampling_variance(const Band& band) {
    return band.factor > 1 ? 0.25 : 0;
}

double in_texels(const Band& band, double sigma) {
    return std::sqrt(std::max(std::pow(sigma / band.factor, 2) - resampling_variance(band), 0.01));
}

/// Begins one direction of a band's blur.
void blur_along(gl::Device& device, gl::Pass pass, const gl::Texture& source, const Band& band, double sigmas) {
    pass.fragment = "dof_blur.frag";
    pass.inputs.push_back({"source", source});
    const gl::Program& program = device.begin(pass);
    program.set("last", gl::as_vector(source.size()) - 1);
    program.set("reach", band.reach);
    program.set("sigmas", sigmas);
    program.set("idle_sigma", in_texels(band, band.least_sigma));
}

void compose(gl::Device& device, const BandPlan& plan, const Stack& stack, std::span<const gl::Texture* const> shrunken,
             const gl::Surface& picture) {
    constexpr std::array<const char*, Stack::most_bands> names{"first", "second", "third"};
    gl::Pass pass{
        .target = picture, .fragment = "dof_compose.frag", .define = fmt::format("BANDS {}", stack.bands.size())};
    std::vector<glm::vec2> scales;
    for (const std::size_t band : stack.bands) {
        pass.inputs.push_back({names.at(scales.size()), *shrunken[band]});
        scales.push_back(1.0F / glm::vec2(gl::as_vector(shrunken[band]->size()) * plan.bands[band].factor));
    }
    device.begin(pass).set("scales", scales);
    device.fill(stack.tiles.rects());
}

/// Draws a band into the light: over what is there, or in place of what an earlier picture left.
template <typename Draw>
void lay(const Band& band, const Draw& draw) {
    if (!band.at_bottom.empty()) {
        draw(band.at_bottom.rects(), gl::Blend::replace);
    }
    if (!band.above.empty()) {
        draw(band.above.rects(), gl::Blend::over);
    }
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
    scene.copy_to(picture);
    const std::vector<const gl::Texture*> shrunken = blur_shrunken(device, scene, options.lens, plan);
    for (std::size_t i = 0; i < plan.bands.size(); ++i) {
        const Band& band = plan.bands[i];
        if (band.factor > 1) {
            lay(band, [&](std::span<const Rect> rects, gl::Blend blend) {
                renderer.copy(*shrunken[i], light, rects, blend, 1 / static_cast<float>(band.factor));
            });
        } else if (band.role == Band::Role::sharp) {
            lay(band, [&](std::span<const Rect> rects, gl::Blend blend) {
                const gl::Program& program = device.begin({.target = light,
                                                           .fragment = "dof_sharp.frag",
                                                           .inputs = {{"scene", scene.texture()}},
                                                           .blend = blend});
                set_lens(program, options.lens, size);
                set_band(program, band);
                device.fill(rects);
            });
        } else {
            const gl::Texture& across = blur_across(device, scene, options.lens, band, plan.sigmas);
            lay(band, [&](std::span<const Rect> rects, gl::Blend blend) {
                blur_along(device, {.target = light, .define = "DOWN", .blend = blend}, across, band, plan.sigmas);
                device.fill(rects);
            });
        }
    }
    device.begin({.target = picture, .fragment = "encode.frag", .inputs = {{"source", light.texture()}}});
    device.fill(plan.accumulated.rects());
    for (const Stack& stack : plan.stacks) {
        compose(device, plan, stack, shrunken, picture);
    }
}

std::vector<const gl::Texture*> DepthOfField::blur_shrunken(gl::Device& device, const gl::Target& scene, Lens lens,
                                                            const BandPlan& plan) {
    std::vector<const gl::Texture*> results;
    std::map<int, int> used;
    for (const Band& band : plan.bands) {
        if (band.factor == 1) {
            results.push_back(nullptr);
            continue;
        }
        const gl::Texture& across = blur_across(device, scene, lens, band, plan.sigmas);
        const gl::Target& blurred =
            gl::sized(scratch_[band.factor].blurred[used[band.factor]++], across.size(), gl::Format::rgba16f);
        // Enlarging reads half a texel past the band's tiles, where it must find nothing.
        blurred.clear({});
        blur_along(device, {.target = blurred, .define = "DOWN"}, across, band, plan.sigmas);
        device.fill(texels_of(band.blurred_down, band.factor));
        results.push_back(&blurred.texture());
    }
    return results;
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

const gl::Texture& DepthOfField::blur_across(gl::Device& device, const gl::Target& scene, Lens lens, const Band& band,
                                             double sigmas) {
    const Size size = scene.size().in_squares(band.factor);
    Scratch& scratch = scratch_[band.factor];
    const gl::Target& gathered = gl::sized(scratch.gathered, size, gl::Format::rgba32i);
    const gl::Target& across = gl::sized(scratch.across, size, gl::Format::rgba32i);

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
        program.set("sigma_range", glm::vec2(in_texels(band, band.least_sigma), in_texels(band, band.top_sigma)));
        program.set("resampling_variance", resampling_variance(band));
        program.set("smooth_depth", 1);
        device.fill(texels_of(tiles - band.near_steps, band.factor));
        program.set("smooth_depth", 0);
        device.fill(texels_of(tiles & band.near_steps, band.factor));
    };
    gather(gathered, band.sampled, false);
    gather(gathered, band.averaged, true);
    gather(across, band.not_blurred_across, false);
    blur_along(device, {.target = across}, gathered.texture(), band, sigmas);
    device.fill(texels_of(band.blurred_across, band.factor));
    return across.texture();
}

} // namespace framelab
