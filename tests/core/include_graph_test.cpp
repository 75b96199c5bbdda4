#include "core/text.hpp"
#include "support.hpp"

#include <set>

namespace framelab {

// Static libraries hide a wrong include, so this holds each folder to those it may use.
TEST(IncludeGraph, PointsOneWay) {
    const std::map<std::string, std::string> allowed{
        {"core", ""},
        {"timing", "core"},
        {"timecode", "core timing"},
        {"focus", "core"},
        {"image", "core"},
        {"mesh", "core image"},
        {"octree", "core mesh timing"},
        {"settings", "core"},
        {"gl", "core epoxy"},
        {"render", "core focus image gl imgui"},
        {"scenes", "core timing timecode focus image mesh octree settings"}};
    const std::set<std::string> drawing{"view", "overlay", "artwork", "catalog", "focus_view"};
    const Path source = Path(SOURCE_FOLDER) / "src";
    int includes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source)) {
        const Path file = entry.path().lexically_relative(source);
        if (file.extension() != ".cpp" && file.extension() != ".hpp") {
            continue;
        }
        const std::string folder = *file.begin();
        const bool draws = folder == "scenes" && drawing.contains(file.stem());
        const std::vector<std::string> may_use = split(folder + ' ' + allowed.at(folder) + (draws ? " gl render" : "") +
                                                           (file == "gl/context.cpp" ? " SDL" : ""),
                                                       ' ');
        for (const std::string& line : split(read_file(entry), '\n')) {
            if (!line.starts_with("#include ")) {
                continue;
            }
            const std::string used = line.substr(10, line.find_first_of("/._>", 10) - 10);
            if (line[9] == '"' || used == "SDL" || used == "imgui" || used == "epoxy" || used == "CLI") {
                EXPECT_THAT(may_use, testing::Contains(used)) << file << ": " << line;
                EXPECT_TRUE(draws || used != "scenes" || !drawing.contains(Path(line).stem())) << file << ": " << line;
                ++includes;
            }
        }
    }
    EXPECT_GT(includes, 100);
}

} // namespace framelab
