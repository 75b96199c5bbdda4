#include "engine/core/text.hpp"
#include "support.hpp"

#include <map>

namespace framelab {

// Static libraries hide a wrong include, so this holds each folder to those it may use, the system's among them.
// Which files of scenes/ may draw is up to their CMake target.
TEST(IncludeGraph, PointsOneWay) {
    const std::string libraries =
        "core platform timing logs script timecode focus image mesh octree settings gl render run view ";
    const std::map<std::string, std::string> allowed{
        {"core", ""},
        {"platform", "core system epoxy GLES3 SDL"},
        {"timing", "core platform"},
        {"logs", "core platform timing"},
        {"script", "core platform timing"},
        {"timecode", "core platform timing"},
        {"focus", "core"},
        {"image", "core platform"},
        {"mesh", "core platform image"},
        {"octree", "core platform mesh"},
        {"game", "core platform timing image system"},
        {"settings", "core"},
        {"gl", "core platform"},
        {"render", "core platform focus image gl imgui"},
        {"run", "core platform timing logs script focus settings"},
        {"view", "core platform timing logs script settings render run"},
        {"scenes", libraries},
        {"words", "core platform script image settings run scenes"},
        {"model", "core platform timing logs script image settings run scenes words"},
        {"reports", libraries},
        {"window", libraries + "scenes words reports imgui"},
        {"minimal.cpp", "gl SDL imgui"},
        {"desktop", libraries + "window SDL"},
        {"web", libraries + "scenes window emscripten command window_command"}};
    const std::map<std::string, std::string> guarded{
        {"SDL", "SDL"},       {"imgui", "imgui"},    {"epoxy", "epoxy"},   {"emscripten", "emscripten"},
        {"unistd", "system"}, {"sys", "system"},     {"fcntl", "system"},  {"poll", "system"},
        {"sched", "system"},  {"csignal", "system"}, {"windows", "system"}};
    int includes = 0;
    for (const Path& root : {Path(SOURCE_FOLDER) / "src", Path(SOURCE_FOLDER) / "app"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
            const Path file = entry.path().lexically_relative(root);
            const std::string folder = file.string().starts_with("window/model/") ? "model" : file.begin()->string();
            if (file.extension() != ".cpp" && file.extension() != ".hpp") {
                continue;
            }
            const bool is_command = root.filename() == "app" && !allowed.contains(folder);
            const std::vector<std::string> may_use = split(is_command ? "" : folder + ' ' + allowed.at(folder), ' ');
            for (const std::string& line : split(read_file(entry), '\n')) {
                const std::string used = !line.starts_with("#include ") ? ""
                                         : folder == "model" && line.find("window/model/") == 10
                                             ? "model"
                                             : line.substr(10, line.find_first_of("/._>", 10) - 10);
                if (!used.empty() && (line[9] == '"' ? !is_command : guarded.contains(used))) {
                    EXPECT_THAT(may_use, testing::Contains(line[9] == '"' ? used : guarded.at(used)))
                        << file << ": " << line;
                    ++includes;
                }
            }
        }
    }
    EXPECT_GT(includes, 100);
}

} // namespace framelab
