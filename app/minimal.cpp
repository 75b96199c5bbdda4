// The sphere demo in one file. Start it with `./run minimal`, and read it from `play`, near the bottom.
// docs/reading-the-code.md walks through it.

#include "engine/gl/device.hpp"

#include <SDL.h>
#include <glm/gtc/matrix_transform.hpp>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <chrono>
#include <cmath>
#include <iostream>
#include <numbers>
#include <thread>

namespace {

using namespace framelab;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr Size window_size{960, 540};

// ---- Update

struct Controls {
    int fps_cap = 60;
    bool blue_uses_delta_time = true;
    bool depth_of_field = true;
    bool quit = false;
};

struct World {
    double red_x = -800;
    double blue_x = -800;
    double focus_angle = 0;
};

/// The track runs from -800 to 800, and then starts again.
double along_track(double x, double step) {
    return std::fmod(x + step + 800, 1600) - 800;
}

void update(World& world, Seconds delta, const Controls& controls) {
    // The step of 15 was tuned at 20 fps. So DELTA_SCALE is 1 at 20 fps, 2 at 10 fps, and 1/3 at 60 fps.
    const double delta_scale = delta / Seconds(1.0 / 20);

    world.red_x = along_track(world.red_x, 15); // the same step in every frame: more frames, more speed
    world.blue_x = along_track(world.blue_x, 15 * (controls.blue_uses_delta_time ? delta_scale : 1));
    world.focus_angle += 0.15 * delta_scale;
}

// ---- Draw

/// A list of triangles, in which each vertex has a position and a normal.
struct Mesh {
    struct Vertex {
        glm::vec3 position;
        glm::vec3 normal;
    };

    /// Covers a surface with a grid of triangles. `vertex_at(u, v)` gives its points, for u and v from 0 to 1.
    Mesh(int cells, Vertex (*vertex_at)(float, float)) {
        std::vector<Vertex> vertices;
        for (int cell = 0; cell < cells * cells; ++cell) {
            for (const glm::ivec2 corner : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}}) {
                const glm::vec2 uv =
                    glm::vec2(corner + glm::ivec2(cell % cells, cell / cells)) / static_cast<float>(cells);
                vertices.push_back(vertex_at(uv.x, uv.y));
            }
        }
        geometry.set_vertices(
            0, std::span<const Vertex>(vertices),
            {{.location = 0, .components = 3}, {.location = 1, .components = 3, .offset = offsetof(Vertex, normal)}});
        vertex_count = vertices.size();
    }

    gl::Geometry geometry;
    std::size_t vertex_count = 0;
};

Mesh::Vertex point_on_ground(float u, float v) {
    return {{glm::mix(-3000.0F, 3000.0F, u), 0, glm::mix(-2500.0F, 1500.0F, v)}, {0, 1, 0}};
}

Mesh::Vertex point_on_sphere(float u, float v) {
    const float around = 2 * std::numbers::pi_v<float> * u;
    const float down = std::numbers::pi_v<float> * v;
    const glm::vec3 normal(std::sin(down) * std::cos(around), std::cos(down), std::sin(down) * std::sin(around));
    return {100.0F * normal, normal};
}

class Renderer {
public:
    void draw(const World& world, const Controls& controls) {
        draw_scene(world);
        if (controls.depth_of_field) {
            blur_by_depth(0.5 + 0.5 * std::sin(world.focus_angle)); // the focus swings from near, 0, to far, 1
        }
        (controls.depth_of_field ? focused_ : sharp_).present(whole(window_size), window_size);
    }

private:
    /// Phong-lit meshes, with each pixel's distance in its alpha.
    void draw_scene(const World& world) {
        const glm::vec3 eye(0, 750, 2300);
        const glm::mat4 view = glm::lookAt(eye, {0, 170, 0}, {0, 1, 0});
        const glm::mat4 projection = glm::perspective(glm::radians(26.0F), 16.0F / 9, 100.0F, 8000.0F);

        scene_.clear({0.07, 0.09, 0.16, 1});
        device_.begin({.program = phong_, .target = scene_, .depth_test = true});
        phong_.set("view_projection", projection * view);
        phong_.set("eye", eye);
        for (const char* term : {"ambient_scale", "diffuse_scale", "specular_scale"}) {
            phong_.set(term, 1.0F);
        }
        phong_.set("shininess", 28.0F);
        const auto draw_mesh = [&](const Mesh& mesh, glm::vec3 place, glm::vec3 colour) {
            phong_.set("model", glm::translate(glm::mat4(1), place));
            phong_.set("colour", colour);
            phong_.set("is_ground", &mesh == &ground_);
            mesh.geometry.draw_triangles(mesh.vertex_count);
        };
        draw_mesh(ground_, {0, 0, 0}, {0.04, 0.14, 0.04});
        draw_mesh(sphere_, {world.red_x, 100, -200}, {1, 0.01, 0.01});
        draw_mesh(sphere_, {world.blue_x, 100, 200}, {0.03, 0.03, 1});
        scene_.copy_to(sharp_);
    }

    /// Blurs a small copy of the picture, and mixes in more of it the further a pixel is from the focus.
    void blur_by_depth(double focus) {
        device_.begin({.program = copy_, .target = blurred_, .inputs = {{"source", sharp_.texture()}}});
        copy_.set("uv_scale", 1.0F / glm::vec2(gl::as_vector(blurred_.size())));
        device_.fill();
        gaussian_pass(blurred_, scratch_, {1, 0}); // across, and then down: the bell is separable
        gaussian_pass(scratch_, blurred_, {0, 1});

        device_.begin({.program = mix_,
                       .target = focused_,
                       .inputs = {{"sharp", sharp_.texture()}, {"blurred", blurred_.texture()}}});
        mix_.set("uv_scale", 1.0F / glm::vec2(gl::as_vector(window_size)));
        mix_.set("focus", focus);
        device_.fill();
    }

    void gaussian_pass(const gl::Target& source, const gl::Target& target, glm::ivec2 direction) {
        device_.begin({.program = gaussian_, .target = target, .inputs = {{"source", source.texture()}}});
        gaussian_.set("direction", direction);
        gaussian_.set("last", gl::as_vector(source.size()) - 1);
        gaussian_.set("sigma", 1.3F);
        device_.fill();
    }

    gl::Device device_;
    const gl::Program& phong_ = device_.program({"minimal/mesh.vert", "minimal/mesh.frag"});
    const gl::Program& copy_ = device_.program({.fragment = "copy.frag"});
    const gl::Program& gaussian_ = device_.program({.fragment = "gaussian.frag"});
    const gl::Program& mix_ = device_.program({.fragment = "minimal/focus.frag"});
    Mesh ground_{1, point_on_ground};
    Mesh sphere_{32, point_on_sphere};
    gl::DepthSurface scene_{window_size, 0};
    gl::Target sharp_{window_size, gl::Format::rgba8};
    gl::Target focused_{window_size, gl::Format::rgba8};
    gl::Target blurred_{window_size.in_squares(3), gl::Format::rgba8};
    gl::Target scratch_{window_size.in_squares(3), gl::Format::rgba8};
};

// ---- Input

void read_input(Controls& controls, Seconds delta) {
    bool clicked = false; // at a low cap, a whole click can fall between two frames
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        controls.quit = controls.quit || event.type == SDL_QUIT ||
                        (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
        clicked = clicked || event.type == SDL_MOUSEBUTTONDOWN;
    }
    glm::ivec2 mouse;
    ImGuiIO& io = ImGui::GetIO();
    io.MouseDown[0] = (SDL_GetMouseState(&mouse.x, &mouse.y) & SDL_BUTTON_LMASK) != 0 || clicked;
    io.MousePos = {static_cast<float>(mouse.x), static_cast<float>(mouse.y)};
    io.DisplaySize = {window_size.width, window_size.height};

    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    ImGui::Begin("Controls", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::SliderInt("FPS cap", &controls.fps_cap, 5, 144);
    ImGui::Text("%.0f fps reached", 1 / delta.count());
    ImGui::Checkbox("Blue uses delta time", &controls.blue_uses_delta_time);
    ImGui::Checkbox("Depth of field", &controls.depth_of_field);
    ImGui::End();
    ImGui::Render();
}

// ---- The loop

void play(SDL_Window* window) {
    Renderer renderer;
    Controls controls;
    World world;
    int frames = 0;
    const Clock::time_point start = Clock::now();
    Clock::time_point previous = start;
    for (; !controls.quit; ++frames) {
        const Clock::time_point now = Clock::now();
        const Seconds delta = now - previous; // how long the last frame took
        previous = now;

        read_input(controls, delta);
        update(world, delta, controls);

        renderer.draw(world, controls);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        SDL_GL_SwapWindow(window);

        std::this_thread::sleep_until(now + Seconds(1.0 / controls.fps_cap)); // the cap: wait out the rest of the frame
    }
    std::cout << frames << " frames in " << Seconds(previous - start).count() << " s: red is at " << world.red_x
              << " and blue is at " << world.blue_x << '\n';
}

} // namespace

int main(int /*argc*/, char** /*argv*/) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window* window = SDL_CreateWindow("framelab minimal", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          window_size.width, window_size.height, SDL_WINDOW_OPENGL);
    if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) {
        std::cerr << "minimal needs a window with OpenGL 3.3: " << SDL_GetError() << '\n';
        return 2;
    }
    SDL_GL_SetSwapInterval(0); // no vsync, so that the cap alone sets the frame rate
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplOpenGL3_Init("#version 330 core");

    play(window);

    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
    SDL_GL_DeleteContext(SDL_GL_GetCurrentContext());
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
