#pragma once

#include "engine/cli/run_words.hpp"
#include "engine/core/json.hpp"

namespace framelab {

enum class Exit { success = 0, bound_missed = 1, error = 2, cannot_tell = 3 };

/// What a command is given.
struct Call {
    Arguments arguments;
    Settings settings;            ///< the scene's, or the command's own
    const Scene* scene = nullptr; ///< for a command that runs one
    std::vector<SavedRun> runs{}; ///< of that scene: one, or the two sides of a comparison

    /// The value of a flag that names a file to write. Refuses an input, and an ending that is not among any given.
    [[nodiscard]] Path output(const std::string& flag = "output", const Words& endings = {}) const;
    /// The checked values of the flags of `Command::options`.
    Settings options{std::make_shared<const Table>()};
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

/// Every command, in the order of the manual.
[[nodiscard]] const std::vector<Command>& all_commands();
/// With the flags that it shares, and those of its settings; for a command that runs a scene, those of `scene`.
[[nodiscard]] Usage full_usage(const Command& command, const Scene* scene);
/// Parses the words after the name of a command that runs a scene.
[[nodiscard]] Call scene_call(const Command& command, const Words& words);
/// Parses the words after a command's name, and runs it or prints its help.
[[nodiscard]] Exit run_command(const Command& command, const Words& words);

/// Refuses a name that promises another format. The first of `endings` is the usual one.
void check_ending(const Path& output, const Words& endings);

void print_notes(const std::vector<std::string>& notes);
void print_text(std::string_view text);

[[nodiscard]] Command show_command();
[[nodiscard]] Command lecture_command();
[[nodiscard]] Command shot_command();
[[nodiscard]] Command sim_command();
[[nodiscard]] Command sheet_command();
[[nodiscard]] Command record_command();
[[nodiscard]] Command diff_command();
[[nodiscard]] Command trace_command();
[[nodiscard]] Command check_command();
[[nodiscard]] Command game_command();
[[nodiscard]] Command octree_build_command();
[[nodiscard]] Command octree_info_command();
[[nodiscard]] Command timecode_read_command();
[[nodiscard]] Command timecode_convert_command();
[[nodiscard]] Command bench_frame_command();
[[nodiscard]] Command bench_blur_command();
[[nodiscard]] Command bench_display_command();
[[nodiscard]] Command bench_limiter_command();
[[nodiscard]] Command bench_octree_command();
[[nodiscard]] Command manual_command();

} // namespace framelab
