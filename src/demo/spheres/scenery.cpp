#include "demo/spheres/scenery.hpp"

#include "engine/render/colour.hpp"

#include <algorithm>
#include <numbers>

namespace framelab::spheres {
namespace {

// Lit at dusk, and paper lanterns by day. None is red or blue, which are the spheres' own.
constexpr std::array bulb_colours{Colour{0xffd08a, 0xffffff}, Colour{0xffeccc, 0xffd21f}, Colour{0xffae5c, 0xffffff},
                                  Colour{0x9cffe0, 0xff9d3a}};
constexpr std::array cloth_colours{Colour{0x8a7040, 0xffc83a}, Colour{0x827c78, 0xffffff}, Colour{0x2c6a62, 0x14a08a}};
constexpr Colour post_colour{0x0b0f18, 0x3c4640};
/// A lit lamp's colour over white, in sRGB. That is seven times the light, so it stays bright when it is spread out.
constexpr float lamp_brightness = 2.3F;
/// Anything nearer would fill the picture when the camera orbits past it.
constexpr float nearest_depth = 1200;

/// Things that stand in a line beside the track. The spacing divides a lap, so that every lap looks the same.
struct Row {
    float z;
    float spacing;
    float first_x = 0;

    /// The place of the last one that stands at or to the left of `x` on the stage.
    [[nodiscard]] float before(float x, const Camera& camera) const {
        return x - glm::mod(x + camera.scroll() - first_x, spacing);
    }
};

constexpr std::array<Row, 2> lamp_rows{{{-520, 400, 200}, {480, 400}}};
constexpr float lamp_height = 30;

class SceneryBuilder {
public:
    SceneryBuilder(const Camera& camera, Theme theme) : camera_(camera), theme_(theme) {}

    /// Calls `add_one` with each place in a row.
    void add_row(Row row, void (SceneryBuilder::*add_one)(glm::vec2)) {
        constexpr float half_length = 4400;
        for (int i = 0; static_cast<float>(i) * row.spacing < 2 * half_length; ++i) {
            (this->*add_one)({row.before(-half_length, camera_) + static_cast<float>(i) * row.spacing, row.z});
        }
    }

    /// A globe on a short stem, with its light on the grass.
    void add_lamp(glm::vec2 place) {
        add_beam(above(place, 0), above(place, lamp_height), 2.5F, post_colour);
        add_bulb(above(place, lamp_height), 7.5F, bulb_colours[0]);
        if (theme_ == Theme::dark) {
            add({Sprite::Shape::glow,
                 above(place, 0),
                 {130, 0, 0},
                 {0, 0, 130},
                 Colour{0xd8c060}.faded(0.24F).srgba()});
        }
    }

    /// A post, and a wire of bulbs and pennants that sags from it to the next.
    void add_festoon(glm::vec2 place) {
        constexpr int stretches = 16;
        constexpr float height = 270;
        const auto on_wire = [&](int stretch) {
            const float share = static_cast<float>(stretch) / stretches;
            return above(place + glm::vec2(festoons.spacing * share, 0), height - 340 * share * (1 - share));
        };
        add_beam(above(place, 0), on_wire(0), 4, post_colour);
        for (int i = 0; i < stretches; ++i) {
            add_beam(on_wire(i), on_wire(i + 1), 1, post_colour);
            if (i % 4 == 2) {
                add_bulb(on_wire(i) - glm::vec3(0, 10, 0), 10, bulb_colours.at(i / 4));
            } else if (i > 0) {
                add_triangle(on_wire(i), 17, -42, cloth_colours.at(i % cloth_colours.size()));
            }
        }
    }

    /// A striped tent with a lit doorway, and firs beside it.
    void add_tent(glm::vec2 place) {
        constexpr int stripes = 7;
        constexpr float half_width = 170;
        constexpr float wall_height = 85;
        for (int i = 0; i < stripes; ++i) {
            const float share = 1 - 2 * static_cast<float>(i) / (2 * stripes - 1);
            add_flat(Sprite::Shape::box, place, 0, half_width * share * 0.92F, wall_height,
                     cloth_colours.at(1 + i % 2));
            add_flat(Sprite::Shape::triangle, place, wall_height, half_width * share, 125, cloth_colours.at(1 + i % 2));
        }
        add_flat(Sprite::Shape::triangle, place, 0, 34, 80, Colour{0xffc878, 0x2a3430});
        add_bulb(above(place, wall_height + 135), 11, bulb_colours[1]);
        for (const glm::vec3 fir :
             {glm::vec3(330, 60, 1), {450, -120, 0.75F}, {560, 160, 1.15F}, {1130, -60, 0.85F}, {1280, 120, 1.1F}}) {
            for (const float tier : {0.0F, 1.0F, 2.0F}) {
                add_flat(Sprite::Shape::triangle, place + glm::vec2(fir), fir.z * 58 * tier, fir.z * (66 - 15 * tier),
                         fir.z * 115, Colour{0x08121a, 0x1f5c3c});
            }
        }
    }

    /// A Ferris wheel. It stands at the horizon, so it need not slide with the track.
    void add_wheel(glm::vec2 place) {
        constexpr int spokes = 16;
        constexpr float radius = 175;
        const glm::vec3 hub = above(place, radius + 35);
        const auto on_rim = [&](int spoke, float share) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(spoke) / spokes;
            return hub + share * radius * glm::vec3(std::cos(angle), std::sin(angle), 0);
        };
        constexpr Colour steel{0x16142a, 0x55627a};
        for (int i = 0; i < spokes; ++i) {
            add_beam(hub, on_rim(i, 1), 2, steel);
            add_beam(on_rim(i, 1), on_rim(i + 1, 1), 3.5F, steel);
            add_beam(on_rim(i, 0.6F), on_rim(i + 1, 0.6F), 2, steel);
            add_bulb(on_rim(i, 1) - glm::vec3(0, 0, 20), 11, bulb_colours.at(2 + i % 2));
        }
        add_beam(above(place - glm::vec2(110, 0), 0), hub, 6, steel);
        add_beam(above(place + glm::vec2(110, 0), 0), hub, 6, steel);
        add_bulb(hub - glm::vec3(0, 0, 60), 15, bulb_colours[1]);
    }

    [[nodiscard]] std::vector<Sprite> far_to_near() {
        std::ranges::stable_sort(sprites_, std::greater(), &std::pair<float, Sprite>::first);
        std::vector<Sprite> sorted;
        for (const auto& [depth, sprite] : sprites_) {
            sorted.push_back(sprite);
        }
        return sorted;
    }

    static constexpr Row festoons{900, 800, 400};
    static constexpr Row tents{1560, 1600, -560};

private:
    [[nodiscard]] glm::vec3 above(glm::vec2 place, float height) const {
        return {place.x, camera_.ground_level() + height, place.y};
    }

    /// Sprites are ordered by where they stand, and those of one place as they were added.
    void add(const Sprite& sprite) {
        const glm::vec2 place(sprite.centre.x, sprite.centre.z);
        if (camera_.depth(sprite.centre) > nearest_depth && glm::dot(place, camera_.heading()) < horizon) {
            sprites_.emplace_back(glm::dot(place, camera_.heading()), sprite);
        }
    }

    void add_beam(glm::vec3 from, glm::vec3 to, float half_width, Colour colour) {
        const glm::vec3 side = glm::cross(to - from, from - camera_.eye());
        add({Sprite::Shape::box, (from + to) / 2.0F, half_width * glm::normalize(side), (to - from) / 2.0F,
             colour.in(theme_).srgba(), true});
    }

    /// An upright shape that faces the camera, from `bottom` up by `height`.
    void add_flat(Sprite::Shape shape, glm::vec2 place, float bottom, float half_width, float height, Colour colour) {
        add({shape,
             above(place, bottom + height / 2),
             half_width * across_,
             {0, height / 2, 0},
             colour.in(theme_).srgba(),
             true});
    }

    void add_triangle(glm::vec3 base, float half_width, float height, Colour colour) {
        add_flat(Sprite::Shape::triangle, {base.x, base.z}, base.y - camera_.ground_level(), half_width, height,
                 colour);
    }

    void add_bulb(glm::vec3 centre, float radius, Colour colour) {
        const bool is_lit = theme_ == Theme::dark;
        if (is_lit) {
            add({Sprite::Shape::glow, centre, 3 * radius * across_, 3 * radius * up_, colour.faded(0.6F).srgba()});
        }
        add({Sprite::Shape::disc,
             centre,
             radius * across_,
             radius * up_,
             {colour.in(theme_).srgb() * (is_lit ? lamp_brightness : 1), 1},
             true});
    }

    const Camera& camera_;
    Theme theme_;
    glm::vec3 across_ = glm::normalize(camera_.rays()[0]);
    glm::vec3 up_ = -glm::normalize(camera_.rays()[1]);
    std::vector<std::pair<float, Sprite>> sprites_; ///< each with how far back it stands
};

} // namespace

std::vector<Sprite> scenery_for(const Camera& camera, Theme theme) {
    if (!camera.is_trackside()) {
        return {};
    }
    // At positions 0 and 0.45, 0.65, 0.85 and 1. The spheres are at 0.15 and 0.35.
    SceneryBuilder scenery(camera, theme);
    for (const Row row : lamp_rows) {
        scenery.add_row(row, &SceneryBuilder::add_lamp);
    }
    scenery.add_row(SceneryBuilder::festoons, &SceneryBuilder::add_festoon);
    scenery.add_row(SceneryBuilder::tents, &SceneryBuilder::add_tent);
    scenery.add_wheel({330, 2300});
    return scenery.far_to_near();
}

std::array<glm::vec3, 4> lamps_near(const Camera& camera, float x) {
    std::array<glm::vec3, 4> lamps{};
    for (std::size_t i = 0; i < lamps.size(); ++i) {
        const Row row = lamp_rows.at(i / 2);
        lamps.at(i) = {row.before(x, camera) + row.spacing * static_cast<float>(i % 2),
                       camera.ground_level() + lamp_height, row.z};
    }
    return lamps;
}

} // namespace framelab::spheres
