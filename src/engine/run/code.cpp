#include "engine/run/code.hpp"

#include "engine/core/limits.hpp"
#include "engine/platform/text_file.hpp"

namespace framelab {

Code read_code(const Path& path) {
    const std::string text =
        as_plain_text(with_context(path.string(), [&] { return read_text(path, limits::max_code_bytes); }));
    return {path.filename().string(), text.empty() ? "\n" : text};
}

} // namespace framelab
