// framelab's strings are UTF-8. GCC 12 makes a std::filesystem::path from one through mbrtowc, which this C library
// cannot set to UTF-8. So the linker is told to call the function below in its place.

#include "engine/platform/windows/win32.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cwchar>
#include <utility>

extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t size, std::mbstate_t* waiting) {
    // A character of four bytes is two units. The first call takes three of the bytes, and the second call the last.
    if (*waiting != 0) {
        *unit = static_cast<wchar_t>(std::exchange(*waiting, 0));
        return 1;
    }
    const int length = std::max(std::countl_one(static_cast<unsigned char>(*bytes)), 1);
    std::array<wchar_t, 2> units{};
    if (std::cmp_less(size, length) ||
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, length, units.data(), 2) == 0) {
        *unit = L'\uFFFD';
        return 1;
    }
    *unit = units[0];
    *waiting = units[1];
    return std::min(length, 3);
}
