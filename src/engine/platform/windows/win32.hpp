// The Windows API, and an owner for its handles.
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
    const auto cause = static_cast<int>(GetLastError());
    // A name with a ? in it would be called missing.
    errno = cause == ERROR_INVALID_NAME ? EINVAL : std::system_category().default_error_condition(cause).value();
}

} // namespace framelab::win32
