#include "engine/core/text.hpp"
#include "pictures.hpp"
#include "window/compare_view.hpp"

namespace framelab {

TEST_F(Drawing, EveryShaderCompilesAsGlsl330AndAsGlslEs300) {
    for (const gl::Dialect dialect : {gl::Dialect::glsl_330, gl::Dialect::glsl_es_300}) {
        Renderer own(dialect);
        const CompareView panes(own);
        for (const Scene* scene : all_scenes()) {
            EXPECT_NE(scene->make_view(own), nullptr);
        }
        EXPECT_TRUE(own.device.program({"minimal/mesh.vert", "minimal/mesh.frag"}).declares("eye"));
        EXPECT_TRUE(own.device.program({.fragment = "minimal/focus.frag"}).declares("focus"));
        for (const auto& entry : std::filesystem::recursive_directory_iterator(SOURCE_FOLDER "/shaders")) {
            const std::string name = entry.path().lexically_relative(SOURCE_FOLDER "/shaders");
            if (name.ends_with(".frag") || name.ends_with(".vert")) {
                EXPECT_TRUE(own.device.has_compiled(name)) << name;
            }
            const std::string text = entry.is_regular_file() ? read_file(entry) : "";
            EXPECT_TRUE(std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 128; })) << name;
        }
    }
}

TEST_F(Drawing, NothingIsCompiledInTheMiddleOfARun) {
    for (const Scene* scene : all_scenes()) {
        painter.view_of(*scene);
        const std::size_t compiled = renderer.device.programs();
        for (const Setting& row : *scene->table) {
            for (const std::string& word :
                 row.kind == Kind::toggle ? std::vector<std::string>{"on", "off"} : row.choices) {
                if (row.effect == Effect::picture) {
                    shot(scene->name, {{"size", "96x64"}, {"overlay", "on"}, {row.name, word}});
                }
            }
        }
        EXPECT_EQ(renderer.device.programs(), compiled) << scene->name;
    }
}

TEST_F(Drawing, AMisspeltUniformIsAnError) {
    EXPECT_EQ(refusal([&] { renderer.device.program({.fragment = "gaussian.frag"}).set("sigam", 1.0); }),
              "gaussian.frag has no uniform sigam");
}

TEST_F(Drawing, AnErrorInAShaderNamesItsFileAndLine) {
    const std::vector<std::string> lines = split(read_file(SOURCE_FOLDER "/shaders/phong.glsl"), '\n');
    const auto line = std::find_if(lines.begin(), lines.end(),
                                   [](const std::string& text) { return text.find("reflect(") != std::string::npos; });
    EXPECT_THAT(refusal([&] {
                    return &renderer.device.program({"spheres/rays.vert", "spheres/sphere.frag", "reflect missing"});
                }),
                HasSubstr(fmt::format("phong.glsl:{}", line - lines.begin() + 1)));
}

} // namespace framelab
