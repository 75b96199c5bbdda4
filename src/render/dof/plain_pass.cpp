#include "render/dof/plain_pass.hpp"

#include <algorithm>
#include <bit>

namespace framelab {
namespace {

constexpr double finest_band = 0.5;            ///< in pixels: any less blur is a mix of this band and the sharp one
constexpr double least_texels_per_sigma = 1.5; ///< with fewer, enlarging shows creases
constexpr double beyond_any_sigma = 1e4;

} // namespace

PlainPass::PlainPass(Renderer& renderer)
    : renderer_(renderer), measure_(renderer.device.program({.fragment = "dof/measure.frag"})),
      gather_(renderer.device.program({.fragment = "dof/gather.frag"})),
      gaussian_(renderer.device.program({.fragment = "gaussian.frag"})),
      lay_(renderer.device.program({.fragment = "dof/lay.frag"})) {}

void PlainPass::apply(const gl::Target& scene, const PassOptions& options, const gl::Surface& picture) {
    size_ = scene.size();
    measure(scene, options.lens);
    gl::sized(light_, size_, gl::Format::rgba16f).clear({});

    for (const Band& band : bands_far_to_near(options, size_.height)) {
        const gl::Target& own = gather(band, Part::band);      // this band's pixels alone, shrunk
        const gl::Target& behind = gather(band, Part::behind); // and all that lie behind them
        blur(own, band);
        blur(behind, band);
        lay_over(own, behind, band);
    }
    renderer_.encode(light_->texture(), picture);
}

/// Behind the focus and in front of it, the bands halve from the widest blur that the lens can give there.
std::vector<PlainPass::Band> PlainPass::bands_far_to_near(const PassOptions& options, int rows) {
    std::vector<double> sigmas{2 * beyond_any_sigma, 0, -2 * beyond_any_sigma};
    for (const int position : {0, 1}) {
        const double widest = options.lens.sigma(position, rows);
        for (int halvings = 0; widest > 0 && (halvings == 0 || std::ldexp(widest, -halvings) >= finest_band);
             ++halvings) {
            sigmas.push_back(std::ldexp(position == 0 ? -widest : widest, -halvings));
        }
    }
    std::sort(sigmas.rbegin(), sigmas.rend());

    std::vector<Band> bands;
    for (std::size_t i = 1; i + 1 < sigmas.size(); ++i) {
        const auto room = static_cast<unsigned>(std::max(std::abs(sigmas[i]) / least_texels_per_sigma, 1.0));
        bands.push_back({.nearer = sigmas[i + 1],
                         .sigma = sigmas[i],
                         .farther = sigmas[i - 1],
                         .factor = options.quality == Quality::reference ? 1 : static_cast<int>(std::bit_floor(room))});
    }
    return bands;
}

void PlainPass::measure(const gl::Target& scene, Lens lens) {
    const gl::Target& measured = gl::sized(measured_, size_, gl::Format::rgba16f);
    renderer_.device.begin({.program = measure_, .target = measured, .inputs = {{"scene", scene.texture()}}});
    set_lens(measure_, lens, size_);
    renderer_.device.fill();
}

const gl::Target& PlainPass::gather(const Band& band, Part part) {
    const glm::vec2 near_edge(band.nearer, band.sigma);
    const glm::vec2 far_edge(band.sigma, band.farther);
    const gl::Target& small = small_target(band, part);
    renderer_.device.begin({.program = gather_, .target = small, .inputs = {{"scene", measured_->texture()}}});
    gather_.set("factor", band.factor);
    gather_.set("enter", part == Part::band ? near_edge : far_edge);
    gather_.set("leave", part == Part::band ? far_edge : glm::vec2(beyond_any_sigma, 2 * beyond_any_sigma));
    renderer_.device.fill();
    return small;
}

void PlainPass::blur(const gl::Target& small, const Band& band) {
    if (band.sigma == 0) {
        return;
    }
    // Shrinking by a box has blurred by a variance of 1/12 texel², and enlarging by a tent will add 1/6.
    const double variance = std::pow(band.sigma / band.factor, 2) - (band.factor > 1 ? 0.25 : 0);
    const auto along = [&](glm::ivec2 direction, const gl::Target& source, const gl::Target& target) {
        renderer_.device.begin({.program = gaussian_, .target = target, .inputs = {{"source", source.texture()}}});
        gaussian_.set("direction", direction);
        gaussian_.set("last", gl::as_vector(source.size()) - 1);
        gaussian_.set("sigma", std::sqrt(variance));
        renderer_.device.fill();
    };
    const gl::Target& scratch = small_target(band, Part::scratch);
    along({1, 0}, small, scratch);
    along({0, 1}, scratch, small);
}

void PlainPass::lay_over(const gl::Target& own, const gl::Target& behind, const Band& band) {
    renderer_.device.begin(
        {.program = lay_,
         .target = gl::sized(next_light_, size_, gl::Format::rgba16f),
         .inputs = {{"band", own.texture()}, {"behind", behind.texture()}, {"picture", light_->texture()}}});
    lay_.set("uv_scale", 1.0F / glm::vec2(gl::as_vector(own.size()) * band.factor));
    // A sharp pixel that passes into the foreground fades out early, or it would pop when the last of it went.
    lay_.set("least_known", band.sigma == 0 ? 0.75 : 0.02);
    renderer_.device.fill();
    std::swap(light_, next_light_);
}

const gl::Target& PlainPass::small_target(const Band& band, Part part) {
    return gl::sized(small_[{band.factor, part}], size_.in_squares(band.factor), gl::Format::rgba16f);
}

void set_lens(const gl::Program& program, Lens lens, Size picture) {
    program.set("focus", lens.focus);
    program.set("max_blur", lens.max_blur);
    program.set("row_scale", picture.height / reference_rows);
}

} // namespace framelab
