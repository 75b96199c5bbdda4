#include "fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    framelab::fuzz::try_input(FUZZ_TARGET, std::as_bytes(std::span(data, size)));
    return 0;
}
