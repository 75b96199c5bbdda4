// The C library's functions that take a path, each sent through the overlay.

#include "modules/game/preload/overlay.hpp"
#include "modules/game/preload/preload.hpp"

#include <fcntl.h>

#include <cstring>

/// Hooks a function that needs nothing but other arguments.
#define REDIRECT(Result, name, parameters, ...)                                                                        \
    extern "C" __attribute__((visibility("default"))) Result hook_##name parameters __asm__(#name);                    \
    Result hook_##name parameters {                                                                                    \
        return ORIGINAL(name)(__VA_ARGS__);                                                                            \
    }
/// The same, with its twin for large files.
#define REDIRECT_64(Result, name, ...) REDIRECT(Result, name, __VA_ARGS__) REDIRECT(Result, name##64, __VA_ARGS__)

namespace framelab::game {
namespace {

using Name = const char*;

Use use_of_flags(int flags) {
    const bool changes = (flags & O_ACCMODE) != O_RDONLY || (flags & O_CREAT) != 0;
    return (flags & O_TRUNC) != 0      ? Use::overwrite
           : changes                   ? Use::write
           : (flags & O_NOFOLLOW) != 0 ? Use::look
                                       : Use::read;
}

Use use_of_mode(std::string_view mode) {
    return mode.starts_with('w')                                ? Use::overwrite
           : mode.find_first_of("a+") != std::string_view::npos ? Use::write
                                                                : Use::read;
}

Use reading(int at_flags) {
    return (at_flags & AT_SYMLINK_NOFOLLOW) != 0 ? Use::look : Use::read;
}

/// For mkstemp and its like, which write the name that they chose into the pattern.
template <typename Make>
auto with_pattern(char* pattern, const Make& make) {
    std::string overlaid(Overlaid(pattern, Use::add_or_remove));
    const auto result = make(overlaid.data());
    const std::size_t name = overlaid.size() - (overlaid.rfind('/') + 1);
    overlaid.copy(pattern + std::strlen(pattern) - name, name, overlaid.size() - name);
    return result;
}

} // namespace

// A mode that the caller did not give is passed on unread, which every Linux ABI allows.
REDIRECT_64(int, open, (Name path, int flags, mode_t mode), Overlaid(path, use_of_flags(flags)), flags, mode)
REDIRECT_64(int, openat, (int at, Name path, int flags, mode_t mode), at, Overlaid(at, path, use_of_flags(flags)),
            flags, mode)
REDIRECT(int, __open_2, (Name path, int flags), Overlaid(path, use_of_flags(flags)), flags)
REDIRECT(int, __open64_2, (Name path, int flags), Overlaid(path, use_of_flags(flags)), flags)
REDIRECT(int, __openat_2, (int at, Name path, int flags), at, Overlaid(at, path, use_of_flags(flags)), flags)
REDIRECT(int, __openat64_2, (int at, Name path, int flags), at, Overlaid(at, path, use_of_flags(flags)), flags)
REDIRECT_64(int, creat, (Name path, mode_t mode), Overlaid(path, Use::overwrite), mode)
REDIRECT_64(void*, fopen, (Name path, const char* mode), Overlaid(path, use_of_mode(mode)), mode)
REDIRECT_64(void*, freopen, (Name path, const char* mode, void* file), Overlaid(path, use_of_mode(mode)), mode, file)

REDIRECT_64(int, stat, (Name path, void* facts), Overlaid(path, Use::read), facts)
REDIRECT_64(int, lstat, (Name path, void* facts), Overlaid(path, Use::look), facts)
REDIRECT_64(int, fstatat, (int at, Name path, void* facts, int flags), at, Overlaid(at, path, reading(flags)), facts,
            flags)
REDIRECT(int, statx, (int at, Name path, int flags, unsigned mask, void* facts), at, Overlaid(at, path, reading(flags)),
         flags, mask, facts)
// Programs that were built before glibc 2.33 call these.
REDIRECT_64(int, __xstat, (int version, Name path, void* facts), version, Overlaid(path, Use::read), facts)
REDIRECT_64(int, __lxstat, (int version, Name path, void* facts), version, Overlaid(path, Use::look), facts)
REDIRECT(int, access, (Name path, int mode), Overlaid(path, Use::read), mode)
REDIRECT(int, eaccess, (Name path, int mode), Overlaid(path, Use::read), mode)
REDIRECT(int, faccessat, (int at, Name path, int mode, int flags), at, Overlaid(at, path, reading(flags)), mode, flags)
REDIRECT(long, readlink, (Name path, char* target, std::size_t size), Overlaid(path, Use::look), target, size)
REDIRECT(long, getxattr, (Name path, Name key, void* value, std::size_t size), Overlaid(path, Use::read), key, value,
         size)
REDIRECT(long, lgetxattr, (Name path, Name key, void* value, std::size_t size), Overlaid(path, Use::look), key, value,
         size)
REDIRECT(void*, opendir, (Name path), Overlaid(path, Use::read))
REDIRECT_64(int, scandir, (Name path, void* list, void* filter, void* order), Overlaid(path, Use::read), list, filter,
            order)
REDIRECT(int, execve, (Name path, void* words, void* environment), Overlaid(path, Use::read), words, environment)

REDIRECT(int, execvp, (Name path, void* words), std::strchr(path, '/') != nullptr ? Overlaid(path, Use::read) : path,
         words)

REDIRECT(int, mkdir, (Name path, mode_t mode), Overlaid(path, Use::add_or_remove), mode)
REDIRECT(int, mkdirat, (int at, Name path, mode_t mode), at, Overlaid(at, path, Use::add_or_remove), mode)
REDIRECT(int, mkfifo, (Name path, mode_t mode), Overlaid(path, Use::add_or_remove), mode)
REDIRECT(int, rmdir, (Name path), Overlaid(path, Use::add_or_remove))
REDIRECT(int, remove, (Name path), Overlaid(path, Use::add_or_remove))
REDIRECT(int, unlink, (Name path), Overlaid(path, Use::add_or_remove))
REDIRECT(int, unlinkat, (int at, Name path, int flags), at, Overlaid(at, path, Use::add_or_remove), flags)
REDIRECT(int, symlink, (Name target, Name path), target, Overlaid(path, Use::add_or_remove))
REDIRECT(int, symlinkat, (Name target, int at, Name path), target, at, Overlaid(at, path, Use::add_or_remove))
REDIRECT(int, link, (Name from, Name to), Overlaid(from, Use::move), Overlaid(to, Use::add_or_remove))
REDIRECT(int, linkat, (int at, Name from, int to_at, Name to, int flags), at, Overlaid(at, from, Use::move), to_at,
         Overlaid(to_at, to, Use::add_or_remove), flags)
REDIRECT(int, rename, (Name from, Name to), Overlaid(from, Use::move), Overlaid(to, Use::move))
REDIRECT(int, renameat, (int at, Name from, int to_at, Name to), at, Overlaid(at, from, Use::move), to_at,
         Overlaid(to_at, to, Use::move))
REDIRECT(int, renameat2, (int at, Name from, int to_at, Name to, unsigned flags), at, Overlaid(at, from, Use::move),
         to_at, Overlaid(to_at, to, Use::move), flags)
REDIRECT_64(int, truncate, (Name path, off_t size), Overlaid(path, Use::write), size)
REDIRECT(int, chmod, (Name path, mode_t mode), Overlaid(path, Use::write), mode)
REDIRECT(int, fchmodat, (int at, Name path, mode_t mode, int flags), at, Overlaid(at, path, Use::write), mode, flags)
REDIRECT(int, chown, (Name path, uid_t user, gid_t group), Overlaid(path, Use::write), user, group)
REDIRECT(int, fchownat, (int at, Name path, uid_t user, gid_t group, int flags), at, Overlaid(at, path, Use::write),
         user, group, flags)
REDIRECT(int, utime, (Name path, void* times), Overlaid(path, Use::write), times)
REDIRECT(int, utimes, (Name path, void* times), Overlaid(path, Use::write), times)
REDIRECT(int, utimensat, (int at, Name path, void* times, int flags), at, Overlaid(at, path, Use::write), times, flags)

// A descriptor that was opened for reading is of the user's own file.
HOOK(int, fchmod, int file, mode_t mode) {
    const Overlaid copy(file, "", Use::write);
    return copy.is_redirected() ? hook_chmod(copy, mode) : ORIGINAL(fchmod)(file, mode);
}

HOOK(int, futimens, int file, void* times) {
    const Overlaid copy(file, "", Use::write);
    return copy.is_redirected() ? hook_utimensat(AT_FDCWD, copy, times, 0) : ORIGINAL(futimens)(file, times);
}

HOOK(int, mkostemps, char* pattern, int suffix, int flags) {
    return with_pattern(pattern, [&](char* overlaid) { return ORIGINAL(mkostemps)(overlaid, suffix, flags); });
}

/// Hooks a function that is mkostemps with some of its arguments left out.
#define AS_MKOSTEMPS(name, suffix, flags, ...)                                                                         \
    HOOK(int, name, char* pattern __VA_OPT__(, ) __VA_ARGS__) {                                                        \
        return hook_mkostemps(pattern, suffix, flags);                                                                 \
    }
AS_MKOSTEMPS(mkstemp, 0, 0)
AS_MKOSTEMPS(mkstemp64, 0, 0)
AS_MKOSTEMPS(mkostemp, 0, flags, int flags)
AS_MKOSTEMPS(mkostemp64, 0, flags, int flags)
AS_MKOSTEMPS(mkstemps, suffix, 0, int suffix)
AS_MKOSTEMPS(mkstemps64, suffix, 0, int suffix)

HOOK(char*, mkdtemp, char* pattern) {
    return with_pattern(pattern, ORIGINAL(mkdtemp)) != nullptr ? pattern : nullptr;
}

// For these two the user's own folder comes first, so that what has no hook, such as dlopen, finds the user's files.

HOOK(char*, realpath, Name path, char* result) {
    const auto resolve = ORIGINAL(realpath, nullptr, "GLIBC_2.3");
    char* const found = resolve(path, result);
    return found != nullptr ? found : resolve(Overlaid(path, Use::read), result);
}

HOOK(int, chdir, Name path) {
    return ORIGINAL(chdir)(path) == 0 ? 0 : ORIGINAL(chdir)(Overlaid(path, Use::read));
}

} // namespace framelab::game
