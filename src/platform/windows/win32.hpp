#pragma once

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>

namespace framelab::win32 {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

[[nodiscard]] inline std::wstring wide(const std::string& utf8) {
    return std::filesystem::path(utf8).native();
}

/// Puts the cause of the last failure where the rest of the program looks for it.
inline void set_errno() {
    errno = std::error_code(static_cast<int>(GetLastError()), std::system_category()).default_error_condition().value();
}

} // namespace framelab::win32
