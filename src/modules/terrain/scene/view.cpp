#include "engine/core/limits.hpp"
#include "engine/core/random.hpp"
#include "engine/core/text.hpp"
#include "engine/render/phong.hpp"
#include "engine/run/light_settings.hpp"
#include "modules/terrain/mesh/landscape.hpp"
#include "modules/terrain/scene/guides.hpp"
#include "modules/terrain/scene/overlay.hpp"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include <memory>
#include <optional>

namespace framelab::terrain {
namespace {

constexpr double walking_speed = 0.35; // fitted units a second
constexpr double seconds_per_notch = 0.2;

/// The triangles that culling left out.
std::vector<TriangleRange> culled_of(const Selection& selection) {
    std::vector<TriangleRange> ranges;
    for (const Piece& piece : selection.pieces) {
        if (!piece.in_view) {
            ranges.push_back(piece.triangles);
        }
    }
    if (selection.pieces.empty()) {
        std::uint32_t first = 0;
        for (const TriangleRange seen : selection.visible.ranges) {
            ranges.push_back({first, seen.first - first});
            first = seen.first + seen.count;
        }
        ranges.push_back({first, selection.tree->nodes[0].triangle_count - first});
    }
    return ranges;
}

/// Near ones first, so that what they hide is never shaded.
std::vector<TriangleRange> submitted_of(const Selection& selection, glm::dvec3 eye) {
    std::vector<TriangleRange> ranges;
    for (const Piece& piece : selection.pieces) {
        if (piece.in_view) {
            ranges.push_back(piece.triangles);
        }
    }
    return selection.pieces.empty() ? near_to_far(*selection.tree, selection.visible, eye) : ranges;
}

std::vector<Piece> leaves_of(const Octree& tree, const Visible& visible) {
    std::vector<Piece> leaves;
    for (std::uint32_t i = 0; i < tree.nodes.size(); ++i) {
        if (const TriangleRange range{tree.nodes[i].first_triangle, tree.nodes[i].triangle_count};
            tree.nodes[i].is_leaf()) {
            leaves.push_back({i, range, visible.overlaps(range)});
        }
    }
    return leaves;
}

glm::vec3 tint_of(const Octree& tree, const Piece& piece, const Options& options) {
    if (options.level_colours) {
        constexpr double usual_step = 2.4; // a level's children have this many times its triangles
        const double coarseness = static_cast<double>(tree.nodes[piece.node].triangle_count) / piece.triangles.count;
        const double level =
            std::clamp<double>(std::round(std::log(coarseness) / std::log(usual_step)), 0, level_colours.size() - 1);
        const glm::vec3 colour = level_colours.at(static_cast<std::size_t>(level)).srgb();
        return colour * colour;
    }
    const auto hue = static_cast<float>(random_share(1, tree.nodes[piece.node].first_triangle));
    return 0.42F + 0.36F * glm::cos(glm::two_pi<float>() * (hue + glm::vec3(0, 1, 2) / 3.0F));
}

class TerrainView final : public View {
public:
    explicit TerrainView(Renderer& renderer) : device_(renderer.device) {}

    void draw(const Run& run, const gl::Target& picture, Occasion occasion) override {
        const auto& terrain = simulation_of<Terrain>(run);
        const bool was_waiting = terrain.awaits_levels();
        const Selection& selection = drawn_.emplace(terrain.select(!occasion.live));
        is_preview_ = was_waiting && selection.pieces.empty();
        upload(terrain.world(), *selection.tree);
        fit_surface(picture.size(), run.settings().as<Options>().antialias, occasion);
        // Row 0 is the top, so clip space is turned upside down.
        const glm::dmat4 to_clip = glm::scale(glm::dmat4(1), {1, -1, 1}) * terrain.pose().to_clip(picture.size());

        surface_->clear({});
        const std::vector<TriangleRange> submitted =
            submitted_of(selection, world_->flight.unfitted(terrain.pose().eye));
        draw_land(run, to_clip, selection, submitted);
        draw_guides(run, to_clip, selection, submitted);

        // The sky goes under the resolved picture, where it costs one sample a pixel.
        surface_->copy_to(picture);
        const gl::Program& sky = device_.begin({.program = sky_, .target = picture, .blend = gl::Blend::under});
        sky.set("from_clip", glm::mat4(glm::inverse(glm::translate(to_clip, terrain.pose().eye))));
        sky.set("uv_scale", 2.0F / glm::vec2(gl::as_vector(picture.size())));
        sky.set("uv_offset", glm::vec2(-1));
        device_.fill();
    }

    [[nodiscard]] bool is_preview() const override { return is_preview_; }

    [[nodiscard]] Reading reading(const Run& run, Occasion /*occasion*/) const override {
        return {with_commas(drawn_.value().submitted) + " drawn",
                "of " + counted(simulation_of<Terrain>(run).world()->loaded.tree.triangles.size(), "triangle")};
    }
    [[nodiscard]] std::vector<Figure> figures(const Run& /*run*/, Occasion /*occasion*/) const override {
        return {{with_commas(drawn_.value().submitted) + " triangles submitted"}};
    }

    void annotate(const Run& run, Canvas& canvas, Occasion /*occasion*/) override {
        draw_overlay(run, drawn_.value(), canvas);
    }

    [[nodiscard]] Point least_canvas(const Run& /*run*/) const override { return {380, 200}; }

    void handle(const Run& run, const Input& input, Settings& settings) override {
        if (input.type != Input::Type::drag && input.type != Input::Type::scroll && input.type != Input::Type::walk) {
            return;
        }
        Pose next = simulation_of<Terrain>(run).pose();
        const glm::dvec3 walked = glm::dvec3(input.walked) + glm::dvec3(0, 0, input.notches * seconds_per_notch);
        const glm::dvec3 up(0, 1, 0);
        next.eye += walking_speed * (walked.x * glm::normalize(glm::cross(next.forward(), up)) + walked.y * up +
                                     walked.z * next.forward());
        const double degrees_per_pixel = 90.0 / settings.as<PictureOptions>().size.height;
        next.heading_degrees += input.moved.x * degrees_per_pixel;
        next.pitch_degrees -= input.moved.y * degrees_per_pixel;
        set_free_camera(settings, next);
    }

    void add_controls(const Run& run, Controls& controls, Settings& settings) const override {
        const auto& terrain = simulation_of<Terrain>(run);
        const World& world = *terrain.world();
        if (!terrain.frozen() &&
            controls.button("Look from outside", "Freezes the frustum, and shows what it leaves out")) {
            settings.set(&Options::freeze, true);
            set_free_camera(settings, looking_at(terrain.pose()));
        } else if (terrain.frozen() && controls.button("Fly on", "Lets the frustum follow the loop again")) {
            settings.set(&Options::freeze, false);
            settings.set(&Options::camera, CameraMode::loop);
        }
        if (const std::optional<Duration> taken = world.loaded.build_time) {
            controls.text(fmt::format("{} and built in {:.0f} ms", world.generated ? "Generated" : "Parsed",
                                      in_milliseconds(*taken)));
        }
        if (const std::optional<Duration> taken = world.loaded.load_time) {
            controls.text(fmt::format("Loaded as a saved tree in {:.1f} ms", in_milliseconds(*taken)));
        } else if (!world.loaded.cache_entry.empty()) {
            controls.text("Saved, to load faster next time");
        }
    }

private:
    const gl::Program* land_program(const char* define) {
        return &device_.program({"terrain/land.vert", "terrain/land.frag", define});
    }
    /// Multisampling costs a software renderer more than all else, so it draws a moving picture with half as many rows
    /// again, and shrinks it. That smooths the edges of land, which run mostly across. At the lowest render scale it
    /// does neither.
    void fit_surface(Size size, bool antialias, Occasion occasion) {
        const bool is_smooth = antialias && occasion.render_scale > 0.5;
        const bool adds_rows =
            is_smooth && on_software_ && occasion.is_playing() && size.height <= limits::max_side / 2;
        size.height += adds_rows ? size.height / 2 : 0;
        if (const int samples = is_smooth && !adds_rows ? 4 : 0;
            !surface_ || surface_->size() != size || surface_->samples() != samples) {
            surface_.emplace(size, samples);
        }
    }

    void upload(const std::shared_ptr<const World>& world, const Octree& tree) {
        if (world_ == world && (has_levels_ || tree.levels.empty())) {
            return;
        }
        mesh_ = gl::Geometry();
        mesh_.set_vertices(0, tree.positions, {{.location = 0, .components = 3}});
        if (!tree.normals.empty()) {
            mesh_.set_vertices(1, tree.normals, {{.location = 1, .components = 4, .type = gl::Component::signed_byte}});
        }
        std::vector<Triangle> all(tree.triangles.begin(), tree.triangles.end());
        all.insert(all.end(), tree.level_triangles.begin(), tree.level_triangles.end());
        mesh_.set_indices(std::as_bytes(std::span(all)), sizeof(std::uint32_t));
        gl::check_errors("uploading the terrain");
        has_levels_ = !tree.levels.empty();
        world_ = world;
    }

    /// The flushes let a software renderer fill the pixels of one batch while it transforms the next.
    void draw_ranges(const std::vector<TriangleRange>& ranges) const {
        constexpr std::size_t batch = 16'384;
        std::size_t unflushed = 0;
        for (const TriangleRange range : ranges) {
            mesh_.draw_indexed(std::size_t{3} * range.first, std::size_t{3} * range.count);
            unflushed += range.count;
            if (unflushed >= batch) {
                gl::flush();
                unflushed = 0;
            }
        }
    }

    [[nodiscard]] const gl::Program& begin_land(const Run& run, const glm::dmat4& to_clip, bool tinted) const {
        const Octree& tree = world_->loaded.tree;
        const Flight& flight = world_->flight;
        const gl::Program& program = device_.begin(
            {.program = *land_programs_.at((tree.normals.empty() ? 1 : 0) + (tinted ? 2 : 0)),
             .target = *surface_,
             .depth_test = true,
             // Only a heightfield has normals, and it is seen from above. Other meshes may be wound any way.
             .cull_clockwise = !tree.normals.empty()});
        // The shader subtracts a centre that a float can hold; the matrix makes up the rest.
        const glm::vec3 centre = flight.centre();
        set_phong(program, run.settings().as<LightOptions>());
        program.set("centre", centre);
        program.set("scale", flight.scale());
        program.set("to_clip", glm::mat4(glm::translate(to_clip, flight.fitted(centre))));
        program.set("eye", glm::vec3(simulation_of<Terrain>(run).pose().eye));
        program.set("half_height", std::max(flight.half_size().y, 1e-6));
        program.set("water_level", world_->generated ? flight.fitted({0, landscape_water_level, 0}).y : -10.0);
        return program;
    }

    void draw_land(const Run& run, const glm::dmat4& to_clip, const Selection& selection,
                   const std::vector<TriangleRange>& submitted) const {
        const auto options = run.settings().as<Options>();
        const Octree& tree = *selection.tree;
        const bool tinted = options.leaf_colours || options.level_colours;
        const gl::Program& program = begin_land(run, to_clip, tinted);
        if (!tinted) {
            draw_ranges(submitted);
        } else {
            for (const Piece& piece :
                 selection.pieces.empty() ? leaves_of(tree, selection.visible) : selection.pieces) {
                if (piece.in_view) {
                    program.set("tint", tint_of(tree, piece, options));
                    draw_ranges({piece.triangles});
                }
            }
        }
        if (options.freeze) {
            begin_land(run, to_clip, true).set("tint", glm::vec3(0.05F, 0.055F, 0.07F));
            draw_ranges(culled_of(selection));
        }
    }

    void draw_guides(const Run& run, const glm::dmat4& to_clip, const Selection& selection,
                     const std::vector<TriangleRange>& submitted) {
        const auto options = run.settings().as<Options>();
        const auto& terrain = simulation_of<Terrain>(run);
        const auto draw = [&](const std::vector<glm::vec3>& corners, Colour colour,
                              void (gl::Geometry::*as)(std::size_t) const) {
            const gl::Program& program = device_.begin(
                {.program = line_program_, .target = *surface_, .blend = gl::Blend::over, .depth_test = true});
            program.set("to_clip", glm::mat4(to_clip));
            program.set("line_colour", glm::vec4(colour.srgb(), 1) * colour.alpha);
            lines_.set_vertices(0, std::span(corners), {{.location = 0, .components = 3}});
            (lines_.*as)(corners.size());
        };
        if (options.wireframe) {
            draw(wire_lines(world_->flight, *selection.tree, submitted, terrain.pose().eye),
                 palette::backdrop.faded(0.4F), &gl::Geometry::draw_lines);
        }
        if (options.boxes) {
            draw(box_lines(*world_, selection.visible, *options.boxes), palette::exact, &gl::Geometry::draw_lines);
        }
        if (const std::optional<Pose>& frozen = terrain.frozen()) {
            const Size size = run.settings().as<PictureOptions>().size;
            draw(frustum_lines(*frozen, size), palette::notice, &gl::Geometry::draw_lines);
            draw(frustum_sides(*frozen, size, terrain.pose().eye), palette::notice.faded(0.12F),
                 &gl::Geometry::draw_triangles);
        }
    }

    gl::Device& device_;
    bool on_software_ = gl::is_software_renderer();
    std::array<const gl::Program*, 4> land_programs_{land_program(""), land_program("FLAT"), land_program("TINTED"),
                                                     land_program("FLAT,TINTED")};
    const gl::Program& sky_ = device_.program({.fragment = "terrain/sky.frag"});
    const gl::Program& line_program_ = device_.program({"terrain/lines.vert", "terrain/lines.frag"});
    std::shared_ptr<const World> world_;
    bool has_levels_ = false;
    std::optional<Selection> drawn_; ///< which at a lower render scale has fewer triangles than the run's own
    bool is_preview_ = false;
    gl::Geometry mesh_;
    gl::Geometry lines_;
    std::optional<gl::DepthSurface> surface_;
};

} // namespace

std::unique_ptr<View> make_view(Renderer& renderer) {
    return std::make_unique<TerrainView>(renderer);
}

} // namespace framelab::terrain
