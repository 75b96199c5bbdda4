#include "core/error.hpp"

#include "core/text.hpp"

#include <cstdio>

namespace framelab {

void print_message(std::string_view text) {
    std::fputs(("framelab: " + printable(text) + '\n').c_str(), stderr);
}

} // namespace framelab
