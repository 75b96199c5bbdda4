// A command, such as `shot`: what it declares, and what it is given when it runs.
#pragma once

#include "engine/cli/run_words.hpp"
#include "engine/core/json.hpp"

namespace framelab {

struct SessionDesc;

/// Opens the window on a session, until the user closes it.
using ShowWindow = void (*)(const SessionDesc&);

enum class Exit { success = 0, bound_missed = 1, error = 2, cannot_tell = 3 };

/// What a command is given.
struct Call {
    const Catalog& catalog;
    Arguments arguments;
    Settings settings;            ///< the scene's, or the command's own
    const Scene* scene = nullptr; ///< for a command that runs one
    std::vector<SavedRun> runs{}; ///< of that scene: one, or the two sides of a comparison
    /// The checked values of the flags of `Command::options`.
    Settings options{std::make_shared<const Table>()};
    ShowWindow show = nullptr; ///< for --show

    /// The value of a flag that names a file to write. Refuses an input, and an ending that is not among any given.
    [[nodiscard]] Path output(const std::string& flag = "output", const Words& endings = {}) const;
    /// Prints a result, as JSON or as `summary`; by default that lists its values.
    void print(const Json& result, const std::string& summary = {}) const;
};

struct Command {
    Usage usage{};
    bool runs_scene = false;
    bool goes_on_from_state = false; ///< so that a later --time keeps a screenshot's state
    Table settings{};                ///< of one that does not
    Table options{};                 ///< of one that does, beside the scene's
    Exit (*run)(const Call&) = nullptr;
};

/// A command's usage with the shared flags and those of its settings, or of `scene` if it runs one.
[[nodiscard]] Usage full_usage(const Catalog& catalog, const Command& command, const Scene* scene);
/// Parses the words after the name of a command that runs a scene.
[[nodiscard]] Call scene_call(const Catalog& catalog, const Command& command, const Words& words);
/// Parses the words after a command's name, and runs it or prints its help.
[[nodiscard]] Exit run_command(const Catalog& catalog, const Command& command, const Words& words, ShowWindow show);

/// Refuses a name that promises another format. The first of `endings` is the usual one.
void check_ending(const Path& output, const Words& endings);

void print_notes(const std::vector<std::string>& notes);
void print_text(std::string_view text);

} // namespace framelab
