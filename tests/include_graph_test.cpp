#include "engine/core/text.hpp"
#include "support.hpp"

#include <map>
#include <set>

namespace framelab {
namespace {

/// Each source file, by its path from the root, and what it includes. The system's headers keep their `<`.
using IncludeGraph = std::map<std::string, std::vector<std::string>>;

IncludeGraph read_includes() {
    const Path root(SOURCE_FOLDER);
    IncludeGraph graph;
    for (const char* top : {"src", "app"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(root / top)) {
            if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") {
                continue;
            }
            std::vector<std::string>& included = graph[entry.path().lexically_relative(root)];
            for (const std::string& line : split(read_file(entry), '\n')) {
                if (line.starts_with("#include <")) {
                    included.push_back(line.substr(9));
                } else if (line.starts_with("#include ")) {
                    const std::string name = split(line, '"').at(1);
                    included.push_back((exists(root / "src" / name) ? "src/" : "app/") + name);
                }
            }
        }
    }
    return graph;
}

bool starts_with_any(const std::string& name, const std::vector<std::string>& starts) {
    return std::ranges::any_of(starts, [&](const std::string& start) { return name.starts_with(start); });
}

/// The folders, and the files, that a file may include.
std::vector<std::string> allowed_for(const std::string& file) {
    static const std::map<std::string, std::string> engine{{"core", ""},
                                                           {"platform", "core"},
                                                           {"timing", "core platform"},
                                                           {"settings", "core"},
                                                           {"image", "core platform"},
                                                           {"gl", "core platform"},
                                                           {"render", "core platform image gl"},
                                                           {"run", "core platform timing settings"},
                                                           {"session", "core platform image run"},
                                                           {"cli", "core platform image run"},
                                                           {"view", "core platform timing settings render run"},
                                                           {"ui", "core platform render session view"},
                                                           {"desktop", "core platform timing image gl cli view"},
                                                           {"module.hpp", "cli"}};
    const std::vector<std::string> parts = split(file, '/');
    if (file == "app/minimal.cpp") {
        return {"src/engine/gl/"};
    }
    if (parts[0] == "app") {
        return {"app/", "src/engine/", "src/demo/"};
    }
    if (parts[1] != "engine") {
        return {"src/engine/", parts[1] == "demo" ? "src/demo/" : "src/modules/" + parts[2] + '/'};
    }
    std::vector<std::string> allowed = split(trim(parts[2] + ' ' + engine.at(parts[2])), ' ');
    for (std::string& folder : allowed) {
        folder = fmt::format("src/engine/{}/", folder);
    }
    return allowed;
}

void add_reached(const IncludeGraph& graph, const std::string& file, std::set<std::string>& reached) {
    if (reached.insert(file).second && graph.contains(file)) {
        for (const std::string& included : graph.at(file)) {
            add_reached(graph, included, reached);
        }
    }
}

} // namespace

// A unity build hides a wrong include, so these read the sources.

TEST(Includes, PointOneWayAndNothingOutsideAModuleNamesIt) {
    const IncludeGraph graph = read_includes();
    ASSERT_GT(graph.size(), 300U);
    for (const auto& [file, includes] : graph) {
        for (const std::string& included : includes) {
            EXPECT_TRUE(included[0] == '<' || starts_with_any(included, allowed_for(file))) << file << ": " << included;
        }
    }
}

TEST(Includes, OfTheSystemStayInTheirFolders) {
    const std::vector<std::pair<std::vector<std::string>, std::vector<std::string>>> headers_and_users{
        {{"<SDL"}, {"src/engine/desktop/", "app/desktop/", "app/minimal.cpp"}},
        {{"<imgui"}, {"src/engine/render/", "src/engine/ui/", "app/window/", "app/minimal.cpp"}},
        {{"<epoxy", "<GLES3"}, {"src/engine/platform/"}},
        {{"<emscripten"}, {"app/web/"}},
        {{"<unistd", "<sys/", "<fcntl", "<poll", "<sched", "<csignal", "<windows"},
         {"src/engine/platform/", "src/modules/game/"}}};
    for (const auto& [file, includes] : read_includes()) {
        for (const std::string& included : includes) {
            for (const auto& [headers, users] : headers_and_users) {
                EXPECT_TRUE(!starts_with_any(included, headers) || starts_with_any(file, users))
                    << file << ": " << included;
            }
        }
    }
}

TEST(Includes, KeepSimulationsAndTheWindowsModelFromDrawing) {
    const IncludeGraph graph = read_includes();
    int checked = 0;
    for (const auto& [file, includes] : graph) {
        if (file.ends_with("/simulation.cpp") || file.starts_with("app/window/model/")) {
            std::set<std::string> reached;
            add_reached(graph, file, reached);
            EXPECT_THAT(reached, testing::Each(testing::Not(testing::AnyOf(testing::StartsWith("src/engine/gl/"),
                                                                           testing::StartsWith("<imgui")))))
                << file;
            ++checked;
        }
    }
    EXPECT_GT(checked, 20);
}

} // namespace framelab
