#pragma once

#include "modules/logs/reading/streams.hpp"
#include "modules/logs/reading/text_stream.hpp"

namespace framelab::logs::formats {

/// CapFrameX's own JSON, which has an array for each of PresentMon's columns. A frame's "line" is its place in them.
void read_capframex(TextStream& text, Streams& streams);

} // namespace framelab::logs::formats
