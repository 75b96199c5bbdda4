#include "engine/core/error.hpp"

#include "engine/core/text.hpp"

#include <cstdio>

namespace framelab {

void print_message(std::string_view text) {
    std::fputs(("framelab: " + printable(text) + '\n').c_str(), stderr);
}

} // namespace framelab
