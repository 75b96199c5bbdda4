// What else would differ from run to run: random seeds, and the player's own home folder.

#include "engine/core/random.hpp"
#include "modules/game/preload/preload.hpp"

#include <pwd.h>

#include <cstdlib>
#include <span>

namespace framelab::game {
namespace {

unsigned next_random() {
    static std::atomic<std::int64_t> count = 0;
    return static_cast<unsigned>(random_share(0, count++) * 0x1p32);
}

passwd* with_scratch_home(passwd* user) {
    if (char* home = std::getenv("HOME"); user != nullptr && home != nullptr) {
        user->pw_dir = home;
    }
    return user;
}

} // namespace

HOOK(long, getrandom, unsigned char* bytes, std::size_t count, unsigned /*flags*/) {
    for (unsigned char& byte : std::span(bytes, count)) {
        byte = static_cast<unsigned char>(next_random());
    }
    return static_cast<long>(count);
}

HOOK(int, getentropy, unsigned char* bytes, std::size_t count) {
    hook_getrandom(bytes, count, 0);
    return 0;
}

/// std::random_device, which would ask the processor.
HOOK(unsigned, _ZNSt13random_device9_M_getvalEv, void* /*device*/) {
    return next_random();
}

HOOK(passwd*, getpwuid, uid_t user) {
    return with_scratch_home(ORIGINAL(getpwuid)(user));
}

HOOK(passwd*, getpwnam, const char* name) {
    return with_scratch_home(ORIGINAL(getpwnam)(name));
}

HOOK(int, getpwuid_r, uid_t user, passwd* entry, char* buffer, std::size_t size, passwd** found) {
    const int result = ORIGINAL(getpwuid_r)(user, entry, buffer, size, found);
    with_scratch_home(*found);
    return result;
}

} // namespace framelab::game
