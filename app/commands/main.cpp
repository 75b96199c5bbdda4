#include "catalog.hpp"
#include "engine/cli/command.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/console.hpp"
#include "modules/terrain/mesh/desktop/importer_process.hpp"

namespace framelab {
namespace {

std::string overview(const std::string& family) {
    std::string text = "framelab shows, and measures, what frame rate does to a game.\n\nUsage: framelab [COMMAND] "
                       "[SCENE] [FLAGS]\n\nCommands:\n";
    for (const Command& command : all_commands()) {
        if (command.usage.name.starts_with(family)) {
            text += fmt::format("  {:18}{}\n", command.usage.name,
                                command.usage.summary.substr(0, command.usage.summary.find(". ")));
        }
    }
    text += "\nScenes:\n";
    for (const Scene* scene : all_scenes()) {
        text += fmt::format("  {:18}{}\n", scene->name, scene->summary);
    }
    return text + "\n`framelab COMMAND [SCENE] --help` lists the flags. With no command, framelab opens its window.\n";
}

Exit dispatch(const Words& words) {
    const std::string first = words.empty() ? "" : words[0];
    const std::string second = words.size() < 2 ? "" : words[1];
    const auto is_help = [](const std::string& word) { return word == "--help" || word == "-h" || word == "help"; };
    if (first == "--version") {
        print_text("framelab " FRAMELAB_VERSION "\n");
        return Exit::success;
    }
    Words names;
    Words members; // of the family that the first word names
    for (const Command& command : all_commands()) {
        const Words name = split(command.usage.name, ' ');
        if (name[0] == first && (name.size() == 1 || name[1] == second)) {
            return run_command(command, {words.begin() + std::ssize(name), words.end()});
        }
        names.push_back(name[0]);
        if (name[0] == first) {
            members.push_back(name[1]);
        }
    }
    if (is_help(first) || (!members.empty() && is_help(second))) {
        print_text(overview(members.empty() ? "" : first));
        return Exit::success;
    }
    bool is_scene = false;
    for (const Scene* scene : all_scenes()) {
        names.push_back(scene->name);
        is_scene = is_scene || scene->name == first;
    }
    if (!members.empty() && !(is_scene && (second.empty() || second.starts_with('-')))) {
        fail("{} takes one of {}{}", first, join(members, ", "), suggestion(second, members));
    }
    if (!words.empty() && !is_scene && !first.starts_with('-')) {
        const std::string hint = suggestion(first, names);
        fail("there is no command or scene '{}'{}", first, hint.empty() ? "; --help lists them" : hint);
    }
    return run_command(all_commands().front(), words);
}

} // namespace

const std::vector<Command>& all_commands() {
    static const std::vector<Command> commands{
        show_command(),          lecture_command(),
        shot_command(),          sim_command(),
        sheet_command(),         record_command(),
        diff_command(),          trace_command(),
        check_command(),         game_command(),
        octree_build_command(),  octree_info_command(),
        timecode_read_command(), timecode_convert_command(),
        bench_frame_command(),   bench_blur_command(),
        bench_display_command(), bench_limiter_command(),
        bench_octree_command(),  manual_command(),
    };
    return commands;
}

} // namespace framelab

int main(int count, char** words) {
    const framelab::Words arguments = framelab::start_console(count, words);
    if (framelab::serve_importer(arguments)) {
        return 0;
    }
    framelab::catch_signals(static_cast<int>(framelab::Exit::error));
    try {
        return static_cast<int>(framelab::dispatch(arguments));
    } catch (const std::bad_alloc&) {
        std::fputs("framelab: out of memory\n", stderr);
    } catch (const std::exception& error) {
        framelab::print_message(framelab::interrupted() ? "interrupted" : error.what());
        framelab::show_fatal_error(error.what());
    }
    return static_cast<int>(framelab::Exit::error);
}
