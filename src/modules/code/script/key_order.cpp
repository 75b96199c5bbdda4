#include "modules/code/script/key_order.hpp"

#include <lua.hpp>

#include <algorithm>
#include <memory>
#include <utility>

// Lua leaves a function by longjmp, so nothing here may hold an object with a destructor.

namespace framelab::code {

KeyRank::KeyRank(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    if (type == LUA_TNUMBER) {
        number = lua_tonumber(lua, index);
        whole = lua_tointeger(lua, index);
    } else if (type == LUA_TSTRING) {
        group = 1;
        text = {lua_tostring(lua, index), static_cast<std::size_t>(lua_rawlen(lua, index))};
    } else if (type == LUA_TBOOLEAN) {
        group = 2;
        whole = lua_toboolean(lua, index);
    } else if (type == LUA_TTABLE || (type == LUA_TFUNCTION && lua_iscfunction(lua, index) == 0)) {
        group = 3;
        whole = static_cast<std::int64_t>(static_cast<const BlockHeader*>(lua_topointer(lua, index))[-1].serial);
    } else {
        // The library's own functions lie in one order in the program.
        group = 4;
        whole = reinterpret_cast<std::intptr_t>(lua_tocfunction(lua, index));
    }
}

int next_in_order(lua_State* lua) {
    enum Argument { table = 1, previous, best };
    luaL_checktype(lua, table, LUA_TTABLE);
    lua_settop(lua, best);
    lua_pushnil(lua);
    lua_replace(lua, best);
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        const KeyRank key(lua, -2);
        if ((lua_isnil(lua, previous) || KeyRank(lua, previous) < key) &&
            (lua_isnil(lua, best) || key < KeyRank(lua, best))) {
            lua_copy(lua, -2, best);
        }
    }
    if (lua_isnil(lua, best)) {
        return 1;
    }
    lua_pushvalue(lua, best);
    lua_rawget(lua, table);
    return 2;
}

int keys_in_order(lua_State* lua) {
    enum Argument { table = 1, unsorted };
    luaL_checktype(lua, table, LUA_TTABLE);
    lua_settop(lua, table);
    lua_newtable(lua);
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, unsorted, ++count);
    }
    using Entry = std::pair<KeyRank, int>;
    auto* entries = static_cast<Entry*>(lua_newuserdatauv(lua, sizeof(Entry) * count, 0));
    for (int i = 0; i < count; ++i) {
        lua_rawgeti(lua, unsorted, i + 1);
        std::construct_at(entries + i, KeyRank(lua, -1), i + 1);
        lua_pop(lua, 1);
    }
    std::sort(entries, entries + count);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; ++i) {
        lua_rawgeti(lua, unsorted, entries[i].second);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

} // namespace framelab::code
