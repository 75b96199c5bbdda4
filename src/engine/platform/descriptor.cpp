#include "engine/platform/descriptor.hpp"

#include "engine/core/error.hpp"
#include "engine/platform/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace framelab {

namespace {

/// Windows counts one call's bytes in 32 bits.
unsigned portion_of(std::size_t bytes) {
    return static_cast<unsigned>(std::min<std::size_t>(bytes, 1U << 30));
}

} // namespace

std::size_t Descriptor::read(std::span<std::byte> buffer) const {
    std::size_t filled = 0;
    while (filled < buffer.size()) {
        const ssize_t count = ::read(number_, buffer.data() + filled, portion_of(buffer.size() - filled));
        if (interrupted()) {
            throw Interrupted();
        }
        if (count == 0) {
            break;
        }
        if (count > 0) {
            filled += count;
        } else if (errno != EINTR) {
            fail("cannot be read: {}", system_cause());
        }
    }
    return filled;
}

bool Descriptor::write(Bytes bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = ::write(number_, bytes.data(), portion_of(bytes.size()));
        if (interrupted()) {
            throw Interrupted();
        }
        if (count >= 0) {
            bytes = bytes.subspan(count);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

bool Descriptor::close() {
    return number_ < 0 || ::close(std::exchange(number_, -1)) == 0;
}

std::string system_cause() {
    return std::generic_category().message(errno);
}

} // namespace framelab
