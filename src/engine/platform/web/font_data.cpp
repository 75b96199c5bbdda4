#include "engine/platform/font_data.hpp"

#include "engine/platform/input_file.hpp"

#include <array>

namespace framelab {

/// The page carries them.
Bytes font_data(Typeface typeface) {
    static const std::array files{InputFile("/fonts/medium"), InputFile("/fonts/semibold"),
                                  InputFile("/fonts/monospaced")};
    return files.at(static_cast<std::size_t>(typeface)).bytes();
}

} // namespace framelab
