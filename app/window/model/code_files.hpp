#pragma once

#include "core/json.hpp"
#include "platform/input_file.hpp"

#include <map>
#include <optional>

namespace framelab {

/// What each code file held when the window last read or saved it.
class CodeFiles {
public:
    /// The file's text, if another program has changed it since then.
    [[nodiscard]] std::optional<std::string> take_change(const std::string& file);
    void save(const std::string& file, const std::string& text);
    /// With no file, whether any file holds the text.
    [[nodiscard]] bool holds(const std::string& file, const std::string& text) const;

    [[nodiscard]] Json json() const;
    void read(const Json& stored);

private:
    struct Seen {
        std::uint64_t hash = 0;
        std::string stamp{}; ///< its size and time, so that it need not be read at every look
    };
    std::map<std::string, Seen> seen_;
};

} // namespace framelab
