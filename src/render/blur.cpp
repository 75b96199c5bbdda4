#include "render/blur.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

namespace framelab {
namespace {

/// Below this, a Gaussian's second tap weighs less than a millionth.
constexpr double least_sigma = 0.19;
/// With fewer texels to a σ, enlarging shows creases.
constexpr double least_sigma_in_texels = 1.5;
constexpr double fast_sigmas = 2.8;
constexpr int shrink_apron = 2;

/// One side of a Gaussian as bilinear fetches of two taps each.
struct Kernel {
    std::vector<glm::vec2> fetches; ///< offset in texels, weight
    float centre = 0;

    [[nodiscard]] int radius() const { return 2 * static_cast<int>(fetches.size()); }
};

/// With `between_texels` it is centred half a texel on: it then has an even number of taps, and none is fetched twice.
Kernel paired_kernel(double sigma, bool between_texels) {
    const double first = between_texels ? 0.5 : 0;
    const int count = static_cast<int>(std::ceil((fast_sigmas * sigma + 0.5 - first) / 2));
    double width = sigma;
    const auto weight = [&](int tap) {
        const double distance = first + tap;
        return std::max(std::exp(-distance * distance / (2 * width * width)), 1e-20) * (distance == 0 ? 0.5 : 1);
    };
    const auto moment = [&](int power) {
        double sum = 0;
        for (int tap = 0; tap < 2 * count; ++tap) {
            sum += 2 * weight(tap) * std::pow(first + tap, power);
        }
        return sum;
    };
    // Cutting the tails off loses variance, which a slightly wider bell gives back.
    if (sigma > 1) {
        width *= sigma / std::sqrt(moment(2) / moment(0));
    }
    Kernel kernel{{}, static_cast<float>(first)};
    for (int tap = 0; tap < 2 * count; tap += 2) {
        const double both = weight(tap) + weight(tap + 1);
        kernel.fetches.emplace_back(first + tap + weight(tap + 1) / both, both / moment(0));
    }
    return kernel;
}

void blur_pairs(gl::Device& device, const Blur::Job& job, const Kernel& kernel, glm::vec2 direction) {
    const glm::vec2 texel = 1.0F / glm::vec2(gl::as_vector(job.source.size()));
    const gl::Program& program = device.begin({.target = job.target,
                                               .fragment = "blur_pairs.frag",
                                               .define = fmt::format("FETCHES {}", kernel.fetches.size()),
                                               .inputs = {{"source", job.source}},
                                               .blend = job.blend});
    program.set("texel", texel);
    program.set("direction", direction * texel);
    program.set("centre", direction * kernel.centre);
    program.set("fetches", kernel.fetches);
    device.fill(job.content);
}

} // namespace

void Blur::gaussian(Renderer& renderer, const Job& job, double sigma, Quality quality) {
    if (sigma < least_sigma) {
        renderer.copy(job.source, job.target, std::span(&job.content, 1), job.blend);
    } else if (quality == Quality::reference) {
        by_taps(renderer, job, "", sigma, static_cast<int>(std::ceil(3 * sigma)));
    } else if (const auto factor = std::bit_floor(static_cast<unsigned>(sigma / least_sigma_in_texels)); factor > 1) {
        shrunken(renderer, job, sigma, static_cast<int>(factor));
    } else {
        const Kernel kernel = paired_kernel(sigma, false);
        const int radius = kernel.radius();
        const gl::Target& across = scratch(job, 1, 0);
        blur_pairs(renderer.device, {job.source, job.content.grown(radius, 0), across}, kernel, {1, 0});
        blur_pairs(renderer.device, {across.texture(), job.content.grown(radius, radius), job.target, job.blend},
                   kernel, {0, 1});
    }
}

void Blur::box(Renderer& renderer, const Job& job, double width) {
    by_taps(renderer, job, "BOX", width, static_cast<int>(std::ceil((width - 1) / 2)));
}

void Blur::by_taps(Renderer& renderer, const Job& job, const std::string& define, double width, int radius) {
    const auto pass = [&](const Job& step, glm::ivec2 direction) {
        const gl::Program& program = renderer.device.begin({.target = step.target,
                                                            .fragment = "blur_taps.frag",
                                                            .define = define,
                                                            .inputs = {{"source", step.source}},
                                                            .blend = step.blend});
        program.set("direction", direction);
        program.set("last", gl::as_vector(step.source.size()) - 1);
        program.set("radius", radius);
        program.set("width", width);
        renderer.device.fill(step.content);
    };
    const gl::Target& across = scratch(job, 1, 0);
    pass({job.source, job.content.grown(radius, 0), across}, {1, 0});
    pass({across.texture(), job.content.grown(radius, radius), job.target, job.blend}, {0, 1});
}

void Blur::shrunken(Renderer& renderer, const Job& job, double sigma, int factor) {
    const gl::Target& small = scratch(job, factor, 0);
    const gl::Target& across = scratch(job, factor, 1);
    const Rect content = job.content.in_squares(factor);
    const Rect used = Rect{content.x + shrink_apron, content.y + shrink_apron, content.width, content.height}.grown(
        shrink_apron, shrink_apron);

    const gl::Program& shrink = renderer.device.begin({.target = small,
                                                       .fragment = "blur_shrink.frag",
                                                       .define = fmt::format("FACTOR {}", factor),
                                                       .inputs = {{"source", job.source}}});
    shrink.set("texel", 1.0F / glm::vec2(gl::as_vector(job.source.size())));
    shrink.set("apron", shrink_apron);
    renderer.device.fill(used);

    // In texels, shrinking by a box has added a variance of 1/12, and enlarging by a tent will add 1/6.
    const double in_texels = sigma / factor;
    const Kernel kernel = paired_kernel(std::sqrt(in_texels * in_texels - 0.25), true);
    const int radius = kernel.radius();
    blur_pairs(renderer.device, {small.texture(), used.grown(radius, 0), across}, kernel, {1, 0});
    blur_pairs(renderer.device, {across.texture(), used.grown(radius, radius), small}, kernel, {0, 1});

    const Rect spread = job.content.grown((radius + 1) * factor, (radius + 1) * factor);
    renderer.copy(small.texture(), job.target, std::span(&spread, 1), job.blend, 1 / static_cast<float>(factor),
                  shrink_apron - 0.5F);
}

gl::Target& Blur::scratch(const Job& job, int factor, int which) {
    const Size size = whole(job.source.size().in_squares(factor))
                          .grown(factor > 1 ? shrink_apron : 0, factor > 1 ? shrink_apron : 0)
                          .size();
    // Full floats are quicker to fetch than halves on a software renderer, and at a fraction of the size they are
    // affordable.
    gl::Target& target =
        gl::sized(scratch_[{factor, which}], size, factor > 1 ? gl::Format::rgba32f : gl::Format::rgba16f);
    if (job.content != whole(job.source.size())) {
        target.clear({});
    }
    return target;
}

} // namespace framelab
