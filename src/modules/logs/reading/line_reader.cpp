#include "modules/logs/reading/line_reader.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"

#include <algorithm>

namespace framelab::logs {

bool LineReader::next(std::string& line) {
    line.clear();
    if (text_->ahead().empty()) {
        return false;
    }
    ++line_number_;
    for (std::string_view ahead = text_->ahead(); !ahead.empty(); ahead = text_->ahead()) {
        const std::string_view part(
            ahead.begin(), std::find_if(ahead.begin(), ahead.end(), [](char c) { return c == '\n' || c == '\r'; }));
        line += part;
        text_->skip(part.size());
        if (line.size() > max_log_line) {
            fail("line {} is longer than {} bytes, so this is no frame log", line_number_, max_log_line);
        }
        if (part.size() < ahead.size()) {
            break;
        }
    }
    if (text_->sbumpc() == '\r' && text_->sgetc() == '\n') {
        text_->skip(1);
    }
    // Files that were joined have one at each seam.
    while (line.starts_with(byte_order_mark)) {
        line.erase(0, byte_order_mark.size());
    }
    return true;
}

} // namespace framelab::logs
