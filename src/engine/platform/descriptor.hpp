// The owner of a file descriptor.
#pragma once

#include <cerrno>
#include <chrono>
#include <cstddef>
#include <span>
#include <string>
#include <utility>

namespace framelab {

using Bytes = std::span<const std::byte>;

/// Owns a file descriptor. Windows' C library has them too.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() { close(); }

    [[nodiscard]] int get() const { return number_; }
    /// Another number for the same file, for a library to own.
    [[nodiscard]] int duplicate() const;
    [[nodiscard]] bool is_open() const { return number_ >= 0; }
    /// Fills `buffer`, or as much of it as there is before the end.
    [[nodiscard]] std::size_t read(std::span<std::byte> buffer) const;
    /// Whether there is anything to read, or an end, within `patience`.
    [[nodiscard]] bool is_readable(std::chrono::milliseconds patience) const;
    /// These two return false on a failure, with the cause in errno.
    [[nodiscard]] bool write(Bytes bytes) const;
    bool close();

private:
    int number_;
};

[[nodiscard]] Descriptor standard_input();
/// The system's words for errno.
[[nodiscard]] std::string system_cause();

} // namespace framelab
