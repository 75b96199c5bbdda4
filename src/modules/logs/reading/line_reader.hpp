#pragma once

#include "modules/logs/reading/text_stream.hpp"

#include <cstdint>

namespace framelab::logs {

/// Streams lines, whatever their endings.
class LineReader {
public:
    explicit LineReader(TextStream& text) : text_(&text) {}

    /// False at the end.
    [[nodiscard]] bool next(std::string& line);

private:
    TextStream* text_;
    std::uint32_t line_number_ = 0;
};

} // namespace framelab::logs
