#include "demo/dof/blur.hpp"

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

constexpr int most_fetches = 10;
constexpr int most_shrinking = 64;

/// Past a quarter of the size the blur itself costs little, so it can afford more texels to a σ.
int shrinking_for(double sigma) {
    const auto within = [&](double texels) {
        return static_cast<int>(std::bit_floor(static_cast<unsigned>(sigma / texels)));
    };
    return std::max(std::min(within(least_sigma_in_texels), 4), within(1.6));
}

} // namespace

/// A Gaussian as bilinear fetches of two taps each.
struct Blur::Kernel {
    std::vector<glm::vec2> fetches; ///< offset in texels, weight
    float sideways = 0;             ///< every fetch's offset across the direction of the blur

    [[nodiscard]] int radius() const { return static_cast<int>(fetches.size()) + 1; }
    static Kernel paired(double sigma, int count, double centre);
    static Kernel full_size(double sigma);
    static Kernel shrunken(double sigma_in_texels);
};

/// `count` fetches around `centre`, which is 0, or 0.5 for a kernel with an even number of taps.
Blur::Kernel Blur::Kernel::paired(double sigma, int count, double centre) {
    double width = sigma;
    const auto weight = [&](int tap) {
        const double distance = tap - centre;
        return std::abs(distance) < count ? std::max(std::exp(-distance * distance / (2 * width * width)), 1e-20) : 0;
    };
    const auto moment = [&](int power) {
        double sum = 0;
        for (int tap = 1 - count; tap <= count; ++tap) {
            sum += weight(tap) * std::pow(tap - centre, power);
        }
        return sum;
    };
    // Cutting the tails off loses variance, which a slightly wider bell gives back.
    if (sigma > 1) {
        width *= sigma / std::sqrt(moment(2) / moment(0));
    }
    Kernel kernel;
    for (int tap = 1 - count; tap < count; tap += 2) {
        const double both = weight(tap) + weight(tap + 1);
        kernel.fetches.emplace_back(tap + weight(tap + 1) / both, both / moment(0));
    }
    return kernel;
}

Blur::Kernel Blur::Kernel::full_size(double sigma) {
    // An even count, to need few shaders.
    return paired(sigma, 2 * static_cast<int>(std::ceil((fast_sigmas * sigma + 0.5) / 2)), 0);
}

/// In texels, shrinking by a box has added a variance of 1/12, and enlarging by a tent will add 1/6. Each pass also
/// fetches between two rows, which blurs the other direction by a variance of 1/4 at no cost, and undoes the other
/// pass's half texel of shift.
Blur::Kernel Blur::Kernel::shrunken(double sigma_in_texels) {
    const double sigma = std::sqrt(sigma_in_texels * sigma_in_texels - 0.5);
    Kernel kernel = paired(sigma, static_cast<int>(std::ceil(fast_sigmas * sigma)), 0.5);
    kernel.sideways = -0.5;
    return kernel;
}

Blur::Blur(Renderer& renderer)
    : renderer_(renderer), gaussian_(renderer.device.program({.fragment = "gaussian.frag"})),
      box_(renderer.device.program({.fragment = "blur/box.frag"})) {
    for (int count = 2; count <= most_fetches; ++count) {
        pairs_[count] =
            &renderer.device.program({.fragment = "blur/pairs.frag", .define = fmt::format("FETCHES {}", count)});
    }
    for (int factor = 2; factor <= most_shrinking; factor *= 2) {
        shrinkers_[factor] =
            &renderer.device.program({.fragment = "blur/shrink.frag", .define = fmt::format("FACTOR {}", factor)});
    }
}

void Blur::by_pairs(const Job& job, const Kernel& kernel, glm::vec2 direction) {
    const glm::vec2 texel = 1.0F / glm::vec2(gl::as_vector(job.source.size()));
    std::vector<glm::vec3> fetches;
    fetches.reserve(kernel.fetches.size());
    for (const glm::vec2 fetch : kernel.fetches) {
        fetches.emplace_back((fetch.x * direction + kernel.sideways * (1.0F - direction)) * texel, fetch.y);
    }
    const gl::Program& program = renderer_.device.begin({.program = *pairs_.at(fetches.size()),
                                                         .target = job.target,
                                                         .inputs = {{"source", job.source}},
                                                         .blend = job.blend});
    program.set("uv_scale", texel);
    program.set("fetches", fetches);
    renderer_.device.fill(job.content);
}

void Blur::gaussian(const Job& job, double sigma, Quality quality) {
    if (sigma < least_sigma) {
        renderer_.copy(job.source, job.target, std::span(&job.content, 1), job.blend);
    } else if (quality == Quality::reference) {
        gaussian_.use();
        gaussian_.set("sigma", sigma);
        by_taps(job, gaussian_, static_cast<int>(std::ceil(3 * sigma)));
    } else if (const int factor = shrinking_for(sigma); factor > 1) {
        shrunken(job, sigma, factor);
    } else {
        const Kernel kernel = Kernel::full_size(sigma);
        const int radius = kernel.radius();
        const gl::Target& across = scratch(job, 1, 0);
        by_pairs({job.source, job.content.grown(radius, 0), across}, kernel, {1, 0});
        by_pairs({across.texture(), job.content.grown(radius, radius), job.target, job.blend}, kernel, {0, 1});
    }
}

void Blur::box(const Job& job, double width) {
    box_.use();
    box_.set("width", width);
    by_taps(job, box_, static_cast<int>(std::ceil((width - 1) / 2)));
}

void Blur::by_taps(const Job& job, const gl::Program& program, int radius) {
    const auto pass = [&](const Job& step, glm::ivec2 direction) {
        renderer_.device.begin(
            {.program = program, .target = step.target, .inputs = {{"source", step.source}}, .blend = step.blend});
        program.set("direction", direction);
        program.set("last", gl::as_vector(step.source.size()) - 1);
        renderer_.device.fill(step.content);
    };
    const gl::Target& across = scratch(job, 1, 0);
    pass({job.source, job.content.grown(radius, 0), across}, {1, 0});
    pass({across.texture(), job.content.grown(radius, radius), job.target, job.blend}, {0, 1});
}

void Blur::shrunken(const Job& job, double sigma, int factor) {
    const gl::Target& small = scratch(job, factor, 0);
    const gl::Target& across = scratch(job, factor, 1);
    const Rect content = job.content.in_squares(factor);
    const Rect used = Rect{content.x + shrink_apron, content.y + shrink_apron, content.width, content.height}.grown(
        shrink_apron, shrink_apron);

    const int averaged = std::min(factor, most_shrinking);
    const gl::Program& shrink = renderer_.device.begin(
        {.program = *shrinkers_.at(averaged), .target = small, .inputs = {{"source", job.source}}});
    const glm::vec2 texel = 1.0F / glm::vec2(gl::as_vector(job.source.size()));
    shrink.set("texel", texel * static_cast<float>(factor) / static_cast<float>(averaged));
    shrink.set("uv_scale", static_cast<float>(factor) * texel);
    shrink.set("uv_offset", static_cast<float>(-shrink_apron * factor) * texel);
    renderer_.device.fill(used);

    const Kernel kernel = Kernel::shrunken(sigma / factor);
    const int radius = kernel.radius();
    by_pairs({small.texture(), used.grown(radius, 1), across}, kernel, {1, 0});
    by_pairs({across.texture(), used.grown(radius, radius), small}, kernel, {0, 1});

    const Rect spread = job.content.grown((radius + 1) * factor, (radius + 1) * factor);
    renderer_.copy(small.texture(), job.target, std::span(&spread, 1), job.blend, 1 / static_cast<float>(factor),
                   shrink_apron);
}

gl::Target& Blur::scratch(const Job& job, int factor, int which) {
    const Size size = whole(job.source.size().in_squares(factor))
                          .grown(factor > 1 ? shrink_apron : 0, factor > 1 ? shrink_apron : 0)
                          .size();

    gl::Target& target = gl::sized(scratch_[{factor, which}], size, gl::Format::rgba16f);
    if (job.content != whole(job.source.size())) {
        target.clear({});
    }
    return target;
}

} // namespace framelab
