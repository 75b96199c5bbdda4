#pragma once

#include <filesystem>

// Every file that this process reads, and every one that it was told to write, so that none is both. Files are compared
// by identity, so a link or another spelling of the path is the same file.

namespace framelab {

/// Refuses a file that is an output.
void note_input(const std::filesystem::path& file);
/// Lets an output replace an input that has been read, as an update of it.
void forget_input(const std::filesystem::path& file);

void check_not_input(const std::filesystem::path& file);
/// Refuses a file that is an input, or another output.
void claim_output(const std::filesystem::path& file);

} // namespace framelab
