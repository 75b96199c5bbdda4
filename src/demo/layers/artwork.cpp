#include "demo/layers/artwork.hpp"

#include "engine/core/random.hpp"

#include <array>
#include <cmath>

// A valley at dusk. Everything is placed from the picture's centre, so a wider picture shows more of the same scene.

namespace framelab::layers {
namespace {

constexpr float floor_y = 482;

/// Calls `draw(x, random)` every `spacing` units across the canvas. `random` belongs to that place alone.
template <typename Draw>
void scatter(const Canvas& canvas, float spacing, std::uint64_t seed, const Draw& draw) {
    const float middle = canvas.bounds().width / 2;
    const int reach = std::min(static_cast<int>((middle + 60) / spacing) + 1, 2000);
    for (int i = -reach; i <= reach; ++i) {
        Random random(seed * 100'000 + 50'000 + i);
        draw(middle + static_cast<float>(i) * spacing, random);
    }
}

/// A skyline: a few waves around a height.
struct Ridge {
    float middle;
    float height;
    float swell;
    float wavelength;
    float roughness;

    [[nodiscard]] float at(float x) const {
        float y = height;
        float amplitude = swell;
        float phase = (x - middle) / wavelength + height;
        for (int octave = 0; octave < 5; ++octave) {
            y += amplitude * std::sin(phase);
            amplitude *= roughness;
            phase = phase * 2.17F + 1.3F;
        }
        return y;
    }

    /// As slabs that overlap below, so that their soft edges leave no seams.
    void fill(Canvas& canvas, Colour colour, float bottom) const {
        scatter(canvas, 3, 0, [&](float x, Random& /*random*/) {
            canvas.polygon({{x - 1, at(x - 1)}, {x + 4, at(x + 4)}, {x + 5, bottom}, {x - 2, bottom}}, colour);
        });
    }
};

void draw_sky(Canvas& canvas, float middle) {
    const float width = canvas.bounds().width;
    canvas.gradient({0, 0, width, 150}, {0x141c4a}, {0x5a3f8c});
    canvas.gradient({0, 150, width, 80}, {0x5a3f8c}, {0xe5728a});
    canvas.gradient({0, 230, width, 60}, {0xe5728a}, {0xffc98a});
    canvas.rect({0, 289, width, floor_y - 289}, {0xffc98a});
    scatter(canvas, 3, 1, [&](float x, Random& random) {
        const float y = random(0, 190);
        const float radius = random(0.4F, 1.1F);
        canvas.disc({x, y}, radius, Colour{0xffffff}.faded(random(0.3F, 1) * (1 - y / 200)));
    });
    for (int ring = 12; ring > 0; --ring) {
        canvas.disc({middle + 120, 232}, 30 + 3.5F * static_cast<float>(ring), Colour{0xffe3b0}.faded(0.035F));
    }
    canvas.disc({middle + 120, 232}, 30, {0xfff3d6});
    const Ridge far{middle, 252, 20, 70, 0.52F};
    far.fill(canvas, {0x9a6aa5}, floor_y);
    scatter(canvas, 4, 2, [&](float x, Random& random) {
        canvas.line({x, far.at(x) + 2}, {x - 4, far.at(x) + random(3, 18)}, Colour{0xf6c1c4}.faded(0.7F), 0.8F);
    });
    Ridge{middle, 284, 15, 55, 0.48F}.fill(canvas, {0x74548f}, floor_y);
}

void draw_town(Canvas& canvas, float middle) {
    const Ridge hill{middle, 326, 11, 110, 0.3F};
    scatter(canvas, 17, 3, [&](float x, Random& random) {
        const bool tower = random(0, 1) < 0.12F;
        const float top = hill.at(x) - (tower ? random(40, 58) : random(10, 26));
        canvas.rect({x - 7, top, 14, 80}, mix({0x3d3670}, {0x514484}, random(0, 1)));
        canvas.polygon({{x - 9, top + 1}, {x, top - (tower ? 20.0F : 7.0F)}, {x + 9, top + 1}}, {0x2f2a5c});
        for (int window = 0; window < 16; ++window) {
            const int storey = window / 2;
            const Box pane{x - 4.5F + 6 * static_cast<float>(window % 2), top + 4 + 7 * static_cast<float>(storey), 3,
                           4};
            canvas.rect(pane, random(0, 1) < 0.55F ? Colour{0xffdf8a} : Colour{0x2f2a5c});
        }
    });
    hill.fill(canvas, {0x37396f}, floor_y);
}

void draw_forest(Canvas& canvas, float middle) {
    const Ridge bank{middle, 388, 12, 130, 0.3F};
    scatter(canvas, 13, 4, [&](float x, Random& random) {
        // The trees stand low in the middle, to leave the town in view.
        const float height = random(26, 58) * (0.75F + std::min(std::abs(x - middle) / 330, 1.3F));
        const Colour colour = mix({0x16394d}, {0x235766}, random(0, 1));
        const Point foot(x + random(-4, 4), bank.at(x) + 6);
        for (int tier = 0; tier < 9; ++tier) {
            const float share = static_cast<float>(tier + 1) / 9;
            const Point base = foot - Point(0, height * (1 - share) * 0.88F);
            canvas.polygon({base - Point(0, height * 0.22F), base + Point(height * 0.2F * share + 1, 0),
                            base - Point(height * 0.2F * share + 1, 0)},
                           colour);
        }
    });
    bank.fill(canvas, {0x15384a}, floor_y);
}

void draw_lanterns(Canvas& canvas, float middle) {
    const Ridge meadow{middle, 440, 5, 150, 0.3F};
    const Colour wood{0x0c1c2c};
    scatter(canvas, 12, 5, [&](float x, Random& random) {
        const float top = meadow.at(x) - random(27, 31);
        canvas.polygon({{x, top - 4}, {x + 3, top}, {x + 3, top + 40}, {x - 3, top + 40}, {x - 3, top}},
                       mix({0x6f7fa8}, {0x9a9cc0}, random(0, 1)));
        canvas.line({x - 6, meadow.at(x - 6) - 17}, {x + 6, meadow.at(x + 6) - 17}, {0x5d6c94}, 2.5);
    });
    constexpr float span = 260;
    scatter(canvas, span, 6, [&](float x, Random& random) {
        canvas.line({x - span / 2, 318}, {x - span / 2, 450}, wood, 4);
        std::vector<Point> wire;
        for (int i = 0; i <= 24; ++i) {
            const float along = static_cast<float>(i) / 12 - 1;
            wire.emplace_back(x + along * span / 2, 364 - 42 * along * along);
        }
        canvas.polyline(wire, wood, 1.2F);
        for (std::size_t i = 2; i + 1 < wire.size(); i += 2) {
            constexpr std::array<Colour, 3> glass{{{0xffd36e}, {0xff8f70}, {0xfff4d0}}};
            canvas.line(wire[i], wire[i] + Point(0, 5), wood, 2);
            canvas.disc(wire[i] + Point(0, 7.5), 3.6F, glass.at(static_cast<std::size_t>(random(0, 2.99F))));
        }
    });
    meadow.fill(canvas, {0x102c3a}, floor_y);
}

void draw_flowers(Canvas& canvas) {
    scatter(canvas, 2.5, 7, [&](float x, Random& random) {
        const Point tip{x + random(-12, 12), floor_y - random(12, 44)};
        canvas.polygon({{x - 1.8F, floor_y}, tip, {x + 1.8F, floor_y}}, mix({0x06161c}, {0x1d5a4c}, random(0, 1)));
    });
    scatter(canvas, 58, 8, [&](float x, Random& random) {
        const Point head{x + random(-22, 22), floor_y - random(26, 88)};
        const float size = random(8, 13);
        const Colour petal = random(0, 1) < 0.6F ? Colour{0xfff6ec} : Colour{0xff8fb0};
        canvas.polyline(std::array{Point(x, floor_y), Point((x + head.x) / 2 + 3, (floor_y + head.y) / 2), head},
                        {0x1d5a4c}, 1.8F);
        for (int i = 0; i < 13; ++i) {
            const float angle = static_cast<float>(i) * 6.2832F / 13;
            const Point out(std::cos(angle), std::sin(angle));
            const Point side = 0.15F * size * Point(-out.y, out.x);
            canvas.polygon({head, head + 0.7F * size * out + side, head + size * out, head + 0.7F * size * out - side},
                           petal);
        }
        canvas.disc(head, size / 4, {0xffbf3c});
    });
}

} // namespace

void draw_artwork(Canvas& canvas, int layer) {
    constexpr std::array painters{draw_lanterns, draw_forest, draw_town, draw_sky};
    if (layer == 0) {
        draw_flowers(canvas);
    } else {
        painters.at(layer - 1)(canvas, canvas.bounds().width / 2);
    }
}

} // namespace framelab::layers
