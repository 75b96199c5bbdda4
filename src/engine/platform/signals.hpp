#pragma once

#include <stdexcept>

namespace framelab {

/// Thrown where work notices Ctrl-C or a cancellation, so that destructors clear away what was half made.
class Interrupted : public std::runtime_error {
public:
    Interrupted() : std::runtime_error("interrupted") {}
};

/// Makes Ctrl-C, SIGTERM, SIGHUP and SIGQUIT set a flag, so that work can unwind. Work that has not within a second,
/// being deep in a driver or a library, is ended with its temporary files removed and `status` as the exit status.
void catch_signals(int status);
[[nodiscard]] bool interrupted();
/// Whether the process was continued after a stop, since this was last asked.
[[nodiscard]] bool take_continued();

} // namespace framelab
