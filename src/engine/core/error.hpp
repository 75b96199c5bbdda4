#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace framelab {

/// A failure that the user can act on. Its message names the input, the cause and, where there is one, the cure.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...));
}

/// Writes a line to standard error, after the program's name.
void print_message(std::string_view text);

/// Calls `work`, and puts `subject` (a file, a flag) before the message of any Error that it throws.
template <typename Work>
auto with_context(const std::string& subject, Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (const Error& error) {
        fail("{}: {}", subject, error.what());
    }
}

} // namespace framelab
