#pragma once

#include "engine/core/error.hpp"
#include "engine/platform/input_file.hpp"

#include <optional>

namespace framelab {

/// The source of a scene's code, and what to call it in a message.
struct Code {
    std::string name;
    std::string text;

    [[nodiscard]] std::string hash() const { return std::to_string(hash_of(bytes_of(text))); }
};

/// A fault in someone's code, at a line; 0 where it has none.
class CodeError : public Error {
public:
    CodeError(const std::string& name, int at_line, std::string why)
        : Error(at_line > 0 ? fmt::format("{}:{}: {}", name, at_line, why) : fmt::format("{}: {}", name, why)),
          line(at_line), cause(std::move(why)) {}

    int line;
    std::string cause;
};

/// The code in a pane of a picture.
struct ShownCode {
    std::string text;
    std::string running = text; ///< other code, while the text has an error
    std::optional<CodeError> error{};
};

/// A file's code, without a byte-order mark, and with plain line ends.
[[nodiscard]] Code read_code(const Path& path);

} // namespace framelab
