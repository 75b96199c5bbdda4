#pragma once

#include <stdexcept>

namespace framelab {

/// Thrown where work notices Ctrl-C or a cancellation, so that destructors clear away what was half made.
class Interrupted : public std::runtime_error {
public:
    Interrupted() : std::runtime_error("interrupted") {}
};

/// Makes Ctrl-C, SIGTERM and SIGHUP set a flag in place of ending the process. A second Ctrl-C ends it.
void catch_signals();
[[nodiscard]] bool interrupted();
/// Whether the process was continued after a stop, since this was last asked.
[[nodiscard]] bool take_continued();

} // namespace framelab
