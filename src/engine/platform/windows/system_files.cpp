#include "engine/platform/system_files.hpp"

#include "engine/core/text.hpp"
#include "engine/platform/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>

namespace framelab {
namespace {

HANDLE handle_of(int descriptor) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

Descriptor open_handle(const Path& path, DWORD access, DWORD sharing, DWORD creation, int flags = 0) {
    HANDLE handle = CreateFileW(path.c_str(), access, sharing, nullptr, creation, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        win32::set_errno();
        return Descriptor();
    }
    return Descriptor(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), flags | _O_NOINHERIT));
}

/// While a handle that does not share deletion is open, nobody can remove or rename its file. That is the lock.
Descriptor open_lock(const Path& path, DWORD creation) {
    return open_handle(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, creation);
}

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

} // namespace

int Descriptor::duplicate() const {
    return _dup(number_);
}

bool Descriptor::is_readable(std::chrono::milliseconds patience) const {
    // A pipe without a name cannot be waited for, so it is looked at now and then.
    for (const ULONGLONG end = GetTickCount64() + patience.count();; Sleep(2)) {
        if (DWORD ready = 0;
            PeekNamedPipe(handle_of(number_), nullptr, 0, nullptr, &ready, nullptr) == 0 || ready > 0) {
            return true;
        }
        if (GetTickCount64() >= end) {
            return false;
        }
    }
}

Descriptor standard_input() {
    return Descriptor(_dup(0));
}

Descriptor open_file(const Path& path, Access access) {
    // A log may be read while a game is still writing it.
    return open_handle(path, access == Access::read ? GENERIC_READ : GENERIC_WRITE, share_all, OPEN_EXISTING,
                       access == Access::append ? _O_APPEND : 0);
}

bool may_write(const Path& path) {
    return _waccess(path.c_str(), 2) == 0;
}

bool names_a_stream(const Path& path) {
    const std::string name = lower(path.string());
    return name == "nul" || name == "con" || name.starts_with(R"(\\.\)");
}

Path folder_for_temporary_files() {
    std::wstring folder(MAX_PATH + 1, 0);
    folder.resize(GetTempPathW(MAX_PATH + 1, folder.data()));
    return Path(folder).parent_path();
}

Descriptor create_locked(const Path& path, TempFile::Kind kind) {
    if (kind == TempFile::Kind::file) {
        return open_lock(path, CREATE_NEW);
    }
    if (_wmkdir(path.c_str()) != 0) {
        return Descriptor();
    }
    Descriptor lock = open_lock(path, OPEN_EXISTING);
    errno = EEXIST; // If that failed, another run has taken the new folder for an abandoned one.
    return lock;
}

bool rename_locked(Descriptor& lock, const Path& path, const Path& target) {
    lock.close();
    // A virus scanner, or a program that is reading the target, holds it for a moment.
    for (int tries = 1; MoveFileExW(path.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) == 0; ++tries) {
        win32::set_errno();
        if (tries == 20) {
            return false;
        }
        Sleep(25);
    }
    return true;
}

void remove_locked(Descriptor lock, const Path& path) {
    lock.close();
    std::error_code ignored;
    remove_all(path, ignored);
}

bool remove_unless_locked(const Path& path) {
    if (!open_handle(path, DELETE, share_all, OPEN_EXISTING).is_open()) {
        return false;
    }
    std::error_code cause;
    return remove_all(path, cause) > 0 && !cause;
}

} // namespace framelab
