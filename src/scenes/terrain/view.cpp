#include "core/random.hpp"
#include "mesh/landscape.hpp"
#include "render/phong.hpp"
#include "run/light_settings.hpp"
#include "scenes/terrain/overlay.hpp"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include <memory>
#include <optional>

namespace framelab::terrain {
namespace {

constexpr std::size_t most_boxes = 20'000;
constexpr double walking_speed = 0.35; // fitted units a second
constexpr double seconds_per_notch = 0.2;

/// The twelve edges between eight corners, which are numbered by the bits of x, y and z.
template <typename Corner>
void add_edges(std::vector<glm::vec3>& lines, const Corner& corner) {
    for (int from = 0; from < 8; ++from) {
        for (const int axis : {1, 2, 4}) {
            if ((from & axis) == 0) {
                lines.emplace_back(corner(glm::bvec3(from & 1, from & 2, from & 4)));
                lines.emplace_back(corner(glm::bvec3((from | axis) & 1, (from | axis) & 2, (from | axis) & 4)));
            }
        }
    }
}

class TerrainView final : public View {
public:
    explicit TerrainView(Renderer& renderer) : device_(renderer.device) {}

    void draw(const Run& run, const gl::Target& picture, Occasion /*occasion*/) override {
        const auto& terrain = simulation_of<Terrain>(run);
        upload(terrain.world());
        const int samples = run.settings().as<Options>().antialias ? 4 : 0;
        if (!surface_ || surface_->size() != picture.size() || surface_->samples() != samples) {
            surface_.emplace(picture.size(), samples);
        }
        // Row 0 is the top, so clip space is turned upside down.
        const glm::dmat4 to_clip = glm::scale(glm::dmat4(1), {1, -1, 1}) * terrain.pose().to_clip(picture.size());
        const Visible visible = terrain.visible();

        surface_->clear({});
        draw_land(run, to_clip, visible);
        draw_lines(run, to_clip, visible);

        // The sky goes under the resolved picture, where it costs one sample a pixel.
        const gl::Target& land = gl::sized(land_, picture.size(), gl::Format::rgba8);
        surface_->copy_to(land);
        const gl::Program& sky =
            device_.begin({.program = sky_, .target = picture, .inputs = {{"land", land.texture()}}});
        sky.set("from_clip", glm::mat4(glm::inverse(glm::translate(to_clip, terrain.pose().eye))));
        sky.set("uv_scale", 2.0F / glm::vec2(gl::as_vector(picture.size())));
        sky.set("uv_offset", glm::vec2(-1));
        device_.fill();
    }

    void annotate(const Run& run, Canvas& canvas) override { draw_overlay(run, canvas); }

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

    void add_controls(const Run& run, Controls& controls, Settings& /*settings*/) const override {
        const World& world = *simulation_of<Terrain>(run).world();
        const auto time = [](std::optional<Duration> taken, const char* otherwise) {
            return taken ? fmt::format("{:.1f} ms", in_milliseconds(*taken)) : otherwise;
        };
        controls.text((world.generated ? "Generate and build: " : "Parse and build: ") +
                      time(world.loaded.build_time, "done beforehand"));
        if (!world.generated) {
            controls.text("Load the saved tree: " + time(world.loaded.load_time, "next time"));
        }
    }

private:
    const gl::Program* land_program(const char* define) {
        return &device_.program({"terrain/land.vert", "terrain/land.frag", define});
    }
    void upload(const std::shared_ptr<const World>& world) {
        if (world_ == world) {
            return;
        }
        const Octree& tree = world->loaded.tree;
        mesh_ = gl::Geometry();
        mesh_.set_vertices(0, tree.positions, {{.location = 0, .components = 3}});
        if (!tree.normals.empty()) {
            mesh_.set_vertices(1, tree.normals, {{.location = 1, .components = 4, .type = gl::Component::signed_byte}});
        }
        mesh_.set_indices(std::as_bytes(tree.triangles), sizeof(std::uint32_t));
        gl::check_errors("uploading the terrain");
        depths_ = depths_of(tree);
        world_ = world;
    }

    /// Near ones first, so that what they hide is never shaded. The flushes let a software renderer fill the pixels
    /// of one batch while it transforms the next.
    void draw_ranges(const Visible& visible, glm::dvec3 eye) const {
        constexpr std::size_t batch = 16'384;
        std::size_t unflushed = 0;
        for (const TriangleRange range :
             near_to_far(world_->loaded.tree, visible, glm::inverse(world_->flight.to_fitted()) * glm::dvec4(eye, 1))) {
            mesh_.draw_indexed(std::size_t{3} * range.first, std::size_t{3} * range.count);
            unflushed += range.count;
            if (unflushed >= batch) {
                gl::flush();
                unflushed = 0;
            }
        }
    }

    void draw_land(const Run& run, const glm::dmat4& to_clip, const Visible& visible) const {
        const Octree& tree = world_->loaded.tree;
        const Flight& flight = world_->flight;
        const bool tinted = run.settings().as<Options>().leaf_colours;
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
        if (!tinted) {
            draw_ranges(visible, simulation_of<Terrain>(run).pose().eye);
            return;
        }
        for (const Node& node : tree.nodes) {
            if (node.is_leaf() && visible.overlaps({node.first_triangle, node.triangle_count})) {
                const auto hue = static_cast<float>(random_share(1, node.first_triangle));
                program.set("tint", 0.42F + 0.36F * glm::cos(glm::two_pi<float>() * (hue + glm::vec3(0, 1, 2) / 3.0F)));
                mesh_.draw_indexed(std::size_t{3} * node.first_triangle, std::size_t{3} * node.triangle_count);
            }
        }
    }

    [[nodiscard]] std::vector<glm::vec3> box_lines(std::uint32_t depth, const Visible& visible) const {
        std::vector<glm::vec3> lines;
        const Octree& tree = world_->loaded.tree;
        for (std::size_t i = 0; i < tree.nodes.size() && lines.size() < 24 * most_boxes; ++i) {
            const Node& node = tree.nodes[i];
            if ((depths_[i] == depth || (depths_[i] < depth && node.is_leaf())) &&
                visible.overlaps({node.first_triangle, node.triangle_count})) {
                add_edges(lines, [&](glm::bvec3 high) {
                    return world_->flight.fitted(glm::mix(node.box.low, node.box.high, high));
                });
            }
        }
        return lines;
    }

    void draw_lines(const Run& run, const glm::dmat4& to_clip, const Visible& visible) {
        const auto draw = [&](const std::vector<glm::vec3>& lines, Colour colour) {
            const gl::Program& program =
                device_.begin({.program = line_program_, .target = *surface_, .depth_test = true});
            program.set("to_clip", glm::mat4(to_clip));
            program.set("line_colour", colour.srgba());
            lines_.set_vertices(0, std::span(lines), {{.location = 0, .components = 3}});
            lines_.draw_lines(lines.size());
        };
        if (const std::optional<std::uint32_t> depth = run.settings().as<Options>().boxes) {
            draw(box_lines(*depth, visible), palette::exact);
        }
        if (const std::optional<Pose>& frozen = simulation_of<Terrain>(run).frozen()) {
            const glm::dmat4 from_clip = glm::inverse(frozen->to_clip(surface_->size(), 1.2));
            std::vector<glm::vec3> lines;
            add_edges(lines, [&](glm::bvec3 high) {
                const glm::dvec4 corner = from_clip * glm::dvec4(glm::dvec3(high) * 2.0 - 1.0, 1);
                return glm::dvec3(corner) / corner.w;
            });
            draw(lines, palette::notice);
        }
    }

    gl::Device& device_;
    std::array<const gl::Program*, 4> land_programs_{land_program(""), land_program("FLAT"), land_program("TINTED"),
                                                     land_program("FLAT,TINTED")};
    const gl::Program& sky_ = device_.program({.fragment = "terrain/sky.frag"});
    const gl::Program& line_program_ = device_.program({"terrain/lines.vert", "terrain/lines.frag"});
    std::shared_ptr<const World> world_;
    std::vector<std::uint32_t> depths_;
    gl::Geometry mesh_;
    gl::Geometry lines_;
    std::optional<gl::DepthSurface> surface_;
    std::optional<gl::Target> land_;
};

} // namespace

std::unique_ptr<View> make_view(Renderer& renderer) {
    return std::make_unique<TerrainView>(renderer);
}

} // namespace framelab::terrain
