#include "platform/descriptor.hpp"

#include "core/error.hpp"
#include "platform/progress.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace framelab {

std::size_t Descriptor::read(std::span<std::byte> buffer) const {
    std::size_t filled = 0;
    while (filled < buffer.size()) {
        const ssize_t count = ::read(number_, buffer.data() + filled, buffer.size() - filled);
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

int Descriptor::duplicate() const {
    return fcntl(number_, F_DUPFD_CLOEXEC, 0);
}

bool Descriptor::is_readable(std::chrono::milliseconds patience) const {
    pollfd waiting{number_, POLLIN, 0};
    return poll(&waiting, 1, static_cast<int>(patience.count())) > 0;
}

bool Descriptor::write(Bytes bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = ::write(number_, bytes.data(), bytes.size());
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

Descriptor standard_input() {
    return Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0));
}

std::string system_cause() {
    return std::generic_category().message(errno);
}

} // namespace framelab
