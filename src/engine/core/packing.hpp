// Compressing text into one word, for a link or a command line.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace framelab {

/// Base64 as RFC 4648 has it, with padding.
[[nodiscard]] std::string base64(std::span<const std::byte> bytes);
/// Text as one short word that is safe in a link and in a shell: zlib's format, in base64url (RFC 4648) with no
/// padding.
[[nodiscard]] std::string packed(std::string_view text);
/// Refuses a word that is damaged, or that holds more than `most_bytes`. Errors give the cause alone.
[[nodiscard]] std::string unpacked(std::string_view word, std::size_t most_bytes);

} // namespace framelab
