#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tuple>

struct lua_State;

// Lua orders a table's keys by hashes and addresses, which differ from run to run. This is an order that does not.

namespace framelab::code {

/// The sandbox's allocator puts this before each block, so that objects can be ordered by their age.
struct alignas(std::max_align_t) BlockHeader {
    std::uint64_t serial;
};

/// Numbers, then strings, then booleans, then tables and functions from the oldest.
struct KeyRank {
    /// The rank of the value at a place on the stack, which must outlive this.
    KeyRank(lua_State* lua, int index);

    int group = 0;
    double number = 0;
    std::int64_t whole = 0;
    std::string_view text;

    bool operator<(const KeyRank& other) const {
        return std::tie(group, number, whole, text) < std::tie(other.group, other.number, other.whole, other.text);
    }
};

/// Lua's `next`, in that order.
int next_in_order(lua_State* lua);
/// A Lua function that lists a table's keys in that order.
int keys_in_order(lua_State* lua);

} // namespace framelab::code
