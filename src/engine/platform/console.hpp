#pragma once

#include <string>
#include <string_view>
#include <vector>

// The command line and the terminal that the program was started from.

namespace framelab {

/// Makes the standard streams carry UTF-8, and gives the words after the program's name in UTF-8.
[[nodiscard]] std::vector<std::string> start_console(int count, char** words);
/// Closes a console that was opened only for this program, as by a double click.
void leave_own_console();
/// Shows the error that ends the program, if it has left its console and nobody would see it otherwise.
void show_fatal_error(const std::string& message);
/// A command as this system's shell must be given it.
[[nodiscard]] std::string command_for_shell(const std::vector<std::string>& words);

} // namespace framelab
