// How a module describes itself to the program.
#pragma once

#include "engine/cli/command.hpp"

namespace framelab {

class Page;
class PageContext;
class WindowModel;

/// A kind of file that can be dropped on the window. The setting that takes it lists its extensions.
struct FileType {
    std::string name;    ///< as in "a mesh"
    std::string setting; ///< that takes it
    /// For a file that needs more than to be given to that setting.
    void (*open)(WindowModel&, const Path&) = nullptr;
};

/// All that a folder of src/modules, or the demo, adds to the program. The folder NAME defines
/// `framelab::NAME::describe_module`, and CMake writes the list of those.
struct Module {
    std::string_view name;
    std::vector<Scene> scenes{};
    std::vector<FileType> file_types{};
    Table trace_settings{}; ///< --trace and the settings that go with it, which every scene gains
    std::unique_ptr<Page> (*make_page)(PageContext&) = nullptr;
    /// Names the window's controls in a message that names the module's flags.
    std::string (*naming_controls)(std::string message) = nullptr;

    // A browser has no command line, so it compiles neither of these.
    std::vector<Command> (*commands)(const Catalog&) = nullptr; ///< with its benchmarks
    /// If the program was started again as the module's helper process, does that work and says so.
    bool (*run_as_helper)(const Words&) = nullptr;
};

} // namespace framelab
