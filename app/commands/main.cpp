#include "commands/commands.hpp"
#include "desktop/host.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/console.hpp"

#include <nlohmann/json.hpp>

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
    for (const Scene& scene : app_catalog().scenes()) {
        text += fmt::format("  {:18}{}\n", scene.name, scene.summary);
    }
    return text + "\n`framelab COMMAND [SCENE] --help` lists the flags. With no command, framelab opens its window.\n";
}

std::string version() {
    Words names;
    for (const Module& each : std::span(all_modules()).subspan(1)) {
        names.emplace_back(each.name);
    }
    std::ranges::sort(names);
    return fmt::format("framelab " FRAMELAB_VERSION "\nModules: {}\n", names.empty() ? "none" : join(names, ", "));
}

void show_session(const SessionDesc& desc) {
    static_cast<void>(show_window({desc}));
}

Exit dispatch(const Words& words) {
    const std::string first = words.empty() ? "" : words[0];
    const std::string second = words.size() < 2 ? "" : words[1];
    const auto is_help = [](const std::string& word) { return word == "--help" || word == "-h" || word == "help"; };
    if (first == "--version") {
        print_text(version());
        return Exit::success;
    }
    Words names;
    Words members; // of the family that the first word names
    for (const Command& command : all_commands()) {
        const Words name = split(command.usage.name, ' ');
        if (name[0] == first && (name.size() == 1 || name[1] == second)) {
            return run_command(app_catalog(), command, {words.begin() + std::ssize(name), words.end()}, show_session);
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
    const bool is_scene = app_catalog().has(first);
    for (const Scene& scene : app_catalog().scenes()) {
        names.push_back(scene.name);
    }
    if (!members.empty() && !(is_scene && (second.empty() || second.starts_with('-')))) {
        fail("{} takes one of {}{}{}", first, join(members, ", "), suggestion(second, members),
             app_catalog().module_hint());
    }
    if (!words.empty() && !is_scene && !first.starts_with('-')) {
        const std::string hint = suggestion(first, names);
        fail("there is no command or scene '{}'{}{}{}", first, hint.empty() ? "; --help lists them" : hint,
             app_catalog().module_hint(), unavailable_modules());
    }
    return run_command(app_catalog(), all_commands().front(), words, show_session);
}

} // namespace

const std::vector<Command>& all_commands() {
    static const std::vector<Command> commands = [] {
        std::vector all{show_command(),       lecture_command(),      shot_command(), sim_command(),
                        sheet_command(),      record_command(),       diff_command(), bench_frame_command(),
                        bench_blur_command(), bench_limiter_command()};
        for (const Module& each : all_modules()) {
            if (each.commands != nullptr) {
                std::ranges::copy(each.commands(app_catalog()), std::back_inserter(all));
            }
        }
        std::stable_partition(all.begin(), all.end(),
                              [](const Command& each) { return !each.usage.name.starts_with("bench "); });
        all.push_back(manual_command());
        return all;
    }();
    return commands;
}

} // namespace framelab

int main(int count, char** words) {
    const framelab::Words arguments = framelab::start_console(count, words);
    for (const framelab::Module& each : framelab::all_modules()) {
        if (each.run_as_helper != nullptr && each.run_as_helper(arguments)) {
            return 0;
        }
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
