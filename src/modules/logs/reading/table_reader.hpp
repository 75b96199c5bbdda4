#pragma once

#include "modules/logs/reading/streams.hpp"
#include "modules/logs/reading/text_stream.hpp"

namespace framelab::logs {

/// Finds the header under any titles, or else a bare column, and gives each row to `streams`.
void read_table(TextStream& text, const LogChoice& choice, Streams& streams);

} // namespace framelab::logs
