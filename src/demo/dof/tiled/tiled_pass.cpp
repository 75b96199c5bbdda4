// The post-pass as it is tuned for software renderers, where every pixel shaded costs time and reading back costs none.
// It surveys the scene, plans on the CPU which tiles each band touches, and shades only those. plain_pass.cpp is the
// method without all that, and tests hold this to it.

#include "demo/dof/post_pass.hpp"
#include "demo/dof/tiled/band_plan.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cmath>
#include <map>

namespace framelab {
namespace {

void set_band(const gl::Program& program, const Band& band, Lens lens, Size picture) {
    const auto ramp = [](BandEdge edge) {
        const double slope = 0.5 / edge.half_width();
        return glm::vec2(slope, 0.5 - edge.sigma * slope);
    };
    program.set("lens", glm::vec3(lens.focus, lens.max_blur, picture.height / reference_rows));
    program.set("ramps", glm::vec4(ramp(band.near), ramp(band.far)));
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

class TiledPass final : public PostPass {
public:
    explicit TiledPass(Renderer& renderer) : renderer_(renderer), device_(renderer.device) {}

    void apply(const gl::Target& scene, const PassOptions& options, const gl::Surface& picture,
               std::span<const Rect> changed) override;

private:
    /// A band on its way through the blur.
    struct Scratch {
        std::optional<gl::Target> gathered;
        std::optional<gl::Target> across;
        std::map<int, std::optional<gl::Target>> blurred; ///< one for each band of this size
    };

    const gl::Program* compile(const std::string& name, std::string define = {}) {
        return &device_.program({"dof/tiled/tiles.vert", "dof/tiled/" + name + ".frag", std::move(define)});
    }
    [[nodiscard]] std::vector<TileSurvey> survey(const gl::Target& scene, const TileMask& region);
    /// Begins one direction of a band's blur.
    void blur_along(gl::Pass pass, const gl::Texture& source, const Band& band);
    /// Takes a band out of the scene and blurs it across. The result lasts until the next band of its size.
    [[nodiscard]] const gl::Texture& blur_across(const gl::Target& scene, Lens lens, const Band& band);
    /// Each band of the plan, blurred; none for those at full size, which are blurred as they are laid.
    [[nodiscard]] std::vector<const gl::Texture*> blur_shrunken(const gl::Target& scene, Lens lens,
                                                                const BandPlan& plan);
    void compose(const BandPlan& plan, const Stack& stack, std::span<const gl::Texture* const> shrunken,
                 const gl::Surface& picture);

    Renderer& renderer_;
    gl::Device& device_;
    const gl::Program* survey_ = compile("survey", fmt::format("TILE {}", TileMask::tile_side));
    const gl::Program* sharp_ = compile("sharp");
    const gl::Program* across_ = compile("blur");
    const gl::Program* down_ = compile("blur", "DOWN");
    const gl::Program* encode_ = compile("encode");
    std::array<const gl::Program*, 3> gathers_{compile("gather", "BLOCK 1"), compile("gather", "BLOCK 2"),
                                               compile("gather", "BLOCK 4")};
    std::array<const gl::Program*, Stack::most_bands> composers_{
        compile("compose", "BANDS 1"), compile("compose", "BANDS 2"), compile("compose", "BANDS 3")};
    float headroom_ = 1; ///< the light that fills a packed texel
    std::optional<gl::Target> surveyed_;
    std::optional<gl::Target> light_;
    std::map<int, Scratch> scratch_;
};

void TiledPass::blur_along(gl::Pass pass, const gl::Texture& source, const Band& band) {
    pass.inputs.push_back({"source", source});
    const gl::Program& program = device_.begin(pass);
    program.set("last", gl::as_vector(source.size()) - 1);
    program.set("headroom", headroom_);
    program.set("gaussian", glm::vec3(BandPlan::sigmas, in_texels(band, band.least_sigma), band.reach));
}

void TiledPass::compose(const BandPlan& plan, const Stack& stack, std::span<const gl::Texture* const> shrunken,
                        const gl::Surface& picture) {
    constexpr std::array<const char*, Stack::most_bands> names{"first", "second", "third"};
    gl::Pass pass{.program = *composers_.at(stack.bands.size() - 1), .target = picture};
    std::vector<glm::vec2> scales;
    for (const std::size_t band : stack.bands) {
        pass.inputs.push_back({names.at(scales.size()), *shrunken[band]});
        scales.push_back(1.0F / glm::vec2(gl::as_vector(shrunken[band]->size()) * plan.bands[band].factor));
    }
    device_.begin(pass).set("scales", scales);
    device_.fill(stack.tiles.rects());
}

void TiledPass::apply(const gl::Target& scene, const PassOptions& options, const gl::Surface& picture,
                      std::span<const Rect> changed) {
    const Size size = scene.size();
    const double widest = std::max(options.lens.sigma(0, size.height), options.lens.sigma(1, size.height));
    const auto reach = static_cast<int>(std::lround(BandPlan::sigmas * widest));
    const TileMask region = TileMask::covering(changed, size);
    const BandPlan plan = plan_bands(survey(scene, region.grown(reach, reach)), size, options.lens, region);
    headroom_ = options.has_highlights ? brightest_highlight : 1;
    const gl::Target& light = gl::sized(light_, size, gl::Format::rgba16f);
    renderer_.copy(scene.texture(), picture, (region - plan.changed).rects(), gl::Blend::replace);
    const std::vector<const gl::Texture*> shrunken = blur_shrunken(scene, options.lens, plan);
    for (std::size_t i = 0; i < plan.bands.size(); ++i) {
        const Band& band = plan.bands[i];
        if (band.factor > 1) {
            lay(band, [&](std::span<const Rect> rects, gl::Blend blend) {
                renderer_.copy(*shrunken[i], light, rects, blend, 1 / static_cast<float>(band.factor));
            });
        } else if (band.role == Band::Role::sharp) {
            lay(band, [&](std::span<const Rect> rects, gl::Blend blend) {
                device_.begin(
                    {.program = *sharp_, .target = light, .inputs = {{"scene", scene.texture()}}, .blend = blend});
                set_band(*sharp_, band, options.lens, size);
                device_.fill(rects);
            });
        } else {
            const gl::Texture& across = blur_across(scene, options.lens, band);
            lay(band, [&](std::span<const Rect> rects, gl::Blend blend) {
                blur_along({.program = *down_, .target = light, .blend = blend}, across, band);
                device_.fill(rects);
            });
        }
    }
    device_.begin({.program = *encode_, .target = picture, .inputs = {{"source", light.texture()}}});
    device_.fill(plan.accumulated.rects());
    for (const Stack& stack : plan.stacks) {
        compose(plan, stack, shrunken, picture);
    }
}

std::vector<const gl::Texture*> TiledPass::blur_shrunken(const gl::Target& scene, Lens lens, const BandPlan& plan) {
    std::vector<const gl::Texture*> results;
    std::map<int, int> used;
    for (const Band& band : plan.bands) {
        if (band.factor == 1) {
            results.push_back(nullptr);
            continue;
        }
        const gl::Texture& across = blur_across(scene, lens, band);
        const gl::Target& blurred =
            gl::sized(scratch_[band.factor].blurred[used[band.factor]++], across.size(), gl::Format::rgba16f);
        // Enlarging reads half a texel past the band's tiles, where it must find nothing.
        blurred.clear({});
        blur_along({.program = *down_, .target = blurred}, across, band);
        device_.fill(texels_of(band.blurred_down, band.factor));
        results.push_back(&blurred.texture());
    }
    return results;
}

std::vector<TileSurvey> TiledPass::survey(const gl::Target& scene, const TileMask& region) {
    const gl::Target& tiles = gl::sized(surveyed_, scene.size().in_squares(TileMask::tile_side), gl::Format::rgba32i);
    device_.begin({.program = *survey_, .target = tiles, .inputs = {{"scene", scene.texture()}}});
    survey_->set("last", gl::as_vector(scene.size()) - 1);
    device_.fill(texels_of(region, TileMask::tile_side));
    static_assert(sizeof(TileSurvey) == 16 && std::endian::native == std::endian::little);
    std::vector<TileSurvey> read(tiles.size().area());
    tiles.read(read.data());
    // Tiles outside the region, and rows that were not drawn, hold some earlier picture and need no work.
    const gl::RowClip::Rows rows = gl::RowClip::current();
    std::vector<TileSurvey> result(read.size());
    for (const Rect& rect : texels_of(region, TileMask::tile_side)) {
        for (int y = rect.y; y < rect.y + rect.height; ++y) {
            if (rows.of == 0 || (y * TileMask::tile_side >= rows.top &&
                                 std::min((y + 1) * TileMask::tile_side + 1, rows.of) <= rows.bottom)) {
                const int first = y * tiles.size().width + rect.x;
                std::copy_n(read.begin() + first, rect.width, result.begin() + first);
            }
        }
    }
    return result;
}

const gl::Texture& TiledPass::blur_across(const gl::Target& scene, Lens lens, const Band& band) {
    const Size size = scene.size().in_squares(band.factor);
    Scratch& scratch = scratch_[band.factor];
    const gl::Target& gathered = gl::sized(scratch.gathered, size, gl::Format::rgba32i);
    const gl::Target& across = gl::sized(scratch.across, size, gl::Format::rgba32i);

    const auto gather = [&](const gl::Target& target, const TileMask& tiles, bool every_pixel) {
        if (tiles.empty()) {
            return;
        }
        const int block = every_pixel ? std::min(band.factor, 4) : 1;
        const gl::Program& program = device_.begin(
            {.program = *gathers_.at(block / 2), .target = target, .inputs = {{"scene", scene.texture()}}});
        set_band(program, band, lens, scene.size());
        program.set("last", gl::as_vector(scene.size()) - 1);
        program.set("headroom", headroom_);
        program.set("factor", band.factor);
        program.set("rows", band.factor);
        program.set("block_bits", std::countr_zero(static_cast<unsigned>(band.factor / block)));
        program.set("texel_sigmas", glm::vec3(in_texels(band, band.least_sigma), in_texels(band, band.top_sigma),
                                              resampling_variance(band)));
        program.set("smooth_depth", 1);
        device_.fill(texels_of(tiles - band.near_steps, band.factor));
        program.set("smooth_depth", 0);
        device_.fill(texels_of(tiles & band.near_steps, band.factor));
    };
    gather(gathered, band.sampled, false);
    gather(gathered, band.averaged, true);
    gather(across, band.not_blurred_across, false);
    blur_along({.program = *across_, .target = across}, gathered.texture(), band);
    device_.fill(texels_of(band.blurred_across, band.factor));
    return across.texture();
}

} // namespace

std::unique_ptr<PostPass> make_tiled_pass(Renderer& renderer) {
    return std::make_unique<TiledPass>(renderer);
}

} // namespace framelab
