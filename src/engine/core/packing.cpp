#include "engine/core/packing.hpp"

#include "engine/core/error.hpp"

#include <zlib.h>

#include <vector>

namespace framelab {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

std::string in_base64(std::span<const std::byte> bytes, std::string_view digits) {
    const auto at = [&](std::size_t index) {
        return index < bytes.size() ? std::to_integer<unsigned>(bytes[index]) : 0;
    };
    std::string word;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        word += digits[(at(bit / 8) << 8 | at(bit / 8 + 1)) >> (10 - bit % 8) & 63];
    }
    return word;
}

} // namespace

std::string base64(std::span<const std::byte> bytes) {
    const std::string word = in_base64(bytes, std::string(base64_digits.substr(0, 62)) + "+/");
    return word + std::string((4 - word.size() % 4) % 4, '=');
}

std::string packed(std::string_view text) {
    const auto length = static_cast<uLong>(text.size());
    uLongf size = compressBound(length);
    std::vector<Bytef> bytes(size);
    compress(bytes.data(), &size, reinterpret_cast<const Bytef*>(text.data()), length);
    return in_base64(std::as_bytes(std::span(bytes).first(size)), base64_digits);
}

std::string unpacked(std::string_view word, std::size_t most_bytes) {
    std::vector<Bytef> bytes(word.size() + 1);
    for (std::size_t bit = 0; const char digit : word) {
        const std::size_t bits = (base64_digits.find(digit) & 63) << (10 - bit % 8);
        bytes[bit / 8] |= static_cast<Bytef>(bits >> 8);
        bytes[bit / 8 + 1] |= static_cast<Bytef>(bits);
        bit += 6;
    }
    std::string text(most_bytes, '\0');
    auto size = static_cast<uLongf>(most_bytes);
    if (uncompress(reinterpret_cast<Bytef*>(text.data()), &size, bytes.data(), static_cast<uLong>(bytes.size())) !=
        Z_OK) {
        fail("is cut off or damaged; copy the whole of it");
    }
    return text.substr(0, size);
}

} // namespace framelab
