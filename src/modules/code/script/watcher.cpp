#include "modules/code/script/watcher.hpp"

#include "engine/core/text.hpp"
#include "modules/code/script/key_order.hpp"
#include "modules/code/script/sandbox.hpp"

#include <lua.hpp>

#include <algorithm>

namespace framelab::code {
namespace {

/// Of a list that grows, these first items stand for the rest.
constexpr std::size_t least_items_watched = 16;
constexpr std::size_t longest_name = 80;

bool holds_state(lua_State* lua, int index) {
    return lua_istable(lua, index) || (lua_isfunction(lua, index) && lua_iscfunction(lua, index) == 0);
}

void make_room(lua_State* lua) {
    if (lua_checkstack(lua, 8) == 0) {
        fail("it has no memory left to watch its state in");
    }
}

} // namespace

std::size_t Watcher::add_place(std::string name) {
    if (places_.size() > 4 * max_state_entries) {
        fail("it keeps making new names, such as {:.60}; leave their table out with --ignore NAME", name);
    }
    const bool is_ignored = std::count(ignored_.begin(), ignored_.end(), name) > 0;
    places_.push_back(
        {.name = name.size() > 2 * longest_name ? "..." + name.substr(name.size() - longest_name) : std::move(name),
         .is_ignored = is_ignored});
    values_.push_back(absent);
    is_taken_.push_back(false);
    return places_.size() - 1;
}

std::vector<std::string> Watcher::names() const {
    std::vector<std::string> all(places_.size());
    std::ranges::transform(places_, all.begin(), &Place::name);
    return all;
}

std::size_t Watcher::field_of(std::size_t owner, std::string_view key) {
    Place& place = places_[owner];
    const auto found = place.fields.find(key);
    return found != place.fields.end() ? found->second
                                       : place.fields[std::string(key)] =
                                             add_place(fmt::format("{}{}{}", place.name, owner == 0 ? "" : ".", key));
}

std::size_t Watcher::item_of(std::size_t owner, std::size_t index) {
    for (Place& place = places_[owner]; place.items.size() <= index;) {
        place.items.push_back(add_place(fmt::format("{}.{}", place.name, place.items.size())));
    }
    return places_[owner].items[index];
}

void Watcher::set(std::size_t place, double value, ValueType type) {
    if (!places_[place].is_ignored) {
        values_[place] = value;
        places_[place].type = type;
    }
}

bool Watcher::read_plain_value(std::size_t place) {
    const int type = lua_type(lua_, -1);
    const bool is_nudged = nudge_ && nudge_->place == place && (type == LUA_TNUMBER || type == LUA_TBOOLEAN);
    if (is_nudged) {
        type == LUA_TNUMBER ? lua_pushnumber(lua_, lua_tonumber(lua_, -1) + nudge_->amount)
                            : lua_pushboolean(lua_, 1 - lua_toboolean(lua_, -1));
        lua_replace(lua_, -2);
    }
    is_taken_[place] = true;
    if (type == LUA_TNUMBER) {
        set(place, lua_tonumber(lua_, -1), ValueType::number);
    } else if (type == LUA_TBOOLEAN) {
        set(place, lua_toboolean(lua_, -1), ValueType::boolean);
    } else if (const std::string_view word = type == LUA_TSTRING ? KeyRank(lua_, -1).text.substr(0, longest_name) : "0";
               word.find_first_of("0123456789") == std::string_view::npos) {
        // A word names a state, such as "jumping". Text with digits shows numbers, whose rounding may differ.
        if (!word_indices_.contains(word)) {
            word_indices_.emplace(word, words_.size());
            words_.emplace_back(word);
        }
        set(place, static_cast<double>(word_indices_.find(word)->second), ValueType::word);
    }
    return is_nudged;
}

void Watcher::queue(int index, std::size_t place) {
    is_taken_[place] = true;
    const bool is_new = seen_.insert(lua_topointer(lua_, index)).second;
    if ((is_new || wanted_.starts_with(places_[place].name + '.')) && !places_[place].is_ignored) {
        queued_.emplace_back(lua_absindex(lua_, index), place);
    }
}

void Watcher::read_table(int table, std::size_t place) {
    if (places_[place].items_watched == 0) {
        places_[place].items_watched =
            std::clamp<std::size_t>(lua_rawlen(lua_, table), least_items_watched, max_state_entries);
    }
    const std::size_t most_items = places_[place].items_watched;
    // Entries that hold more state stay on the stack, as a key and a value, to be taken in a fixed order.
    std::vector<std::pair<KeyRank, int>> nested;
    std::size_t items = 0;
    const auto place_of = [&](const KeyRank& key) {
        return key.group == 1 ? field_of(place, key.text.substr(0, longest_name))
               : key.group == 0 && key.number == static_cast<double>(key.whole) && key.whole >= 0 &&
                       std::cmp_less_equal(key.whole, most_items)
                   ? item_of(place, key.whole)
                   : field_of(place, key.group == 0   ? print_number(key.number)
                                     : key.whole != 0 ? "true"
                                                      : "false");
    };
    // Only a list that goes on past the watched items is cut short, and no table with sparse keys.
    const bool goes_on = lua_rawgeti(lua_, table, static_cast<lua_Integer>(most_items) + 1) != LUA_TNIL;
    lua_pop(lua_, 1);
    const auto list_end = static_cast<double>(goes_on ? lua_rawlen(lua_, table) : 0);
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
        const KeyRank key(lua_, -2);
        items += key.group == 1 ? 0 : 1;
        if (key.group == 0 && key.number > static_cast<double>(most_items) && key.number <= list_end) {
            continue;
        }
        if (++entries_ > max_state_entries) {
            fail("it has more than the limit of {} entries in its tables; leave {} out with --ignore NAME",
                 with_commas(max_state_entries), place == 0 ? "some" : places_[place].name + " or others");
        }
        make_room(lua_);
        if (key.group > 2 || holds_state(lua_, -1)) {
            nested.emplace_back(key, lua_gettop(lua_) - 1);
            lua_pushvalue(lua_, -2);
            lua_pushnil(lua_);
        } else if (read_plain_value(place_of(key))) {
            lua_pushvalue(lua_, -2);
            lua_pushvalue(lua_, -2);
            lua_rawset(lua_, table);
        }
    }
    std::sort(nested.begin(), nested.end());
    for (std::size_t objects = 0; const auto& [key, at] : nested) {
        if (key.group > 2 && ++objects > 4 * least_items_watched) {
            break;
        }
        if (key.group > 2 && holds_state(lua_, at)) {
            queue(at, field_of(place, fmt::format("key{}", objects)));
        }
        const std::size_t value = key.group > 2 ? field_of(place, fmt::format("value{}", objects)) : place_of(key);
        if (holds_state(lua_, at + 1)) {
            queue(at + 1, value);
        } else {
            lua_pushvalue(lua_, at + 1);
            read_plain_value(value);
            lua_pop(lua_, 1);
        }
    }
    if (place == 0) {
        return;
    }
    if (!places_[place].length) {
        places_[place].length = add_place('#' + places_[place].name);
    }
    set(places_[place].length.value_or(0), static_cast<double>(items), ValueType::length);
    if (lua_getmetatable(lua_, table) != 0) {
        queue(-1, field_of(place, "metatable"));
    }
}

void Watcher::read_upvalues(int function) {
    lua_Debug origin;
    lua_pushvalue(lua_, function);
    if (lua_getinfo(lua_, ">S", &origin) == 0 || origin.source != Sandbox::chunk_name) {
        return;
    }
    for (int number = 1; const char* name = (make_room(lua_), lua_getupvalue(lua_, function, number)); ++number) {
        if (!seen_.insert(lua_upvalueid(lua_, function, number)).second || name == std::string_view("_ENV")) {
            lua_pop(lua_, 1);
            continue;
        }
        // Each call of a function that makes closures has its own locals of one name.
        std::size_t place = field_of(0, name);
        for (int copy = 2; is_taken_[place]; ++copy) {
            place = field_of(0, fmt::format("{}({})", name, copy));
        }
        if (++entries_ > max_state_entries) {
            fail("it has more than the limit of {} variables", with_commas(max_state_entries));
        }
        if (holds_state(lua_, -1)) {
            queue(-1, place);
        } else if (read_plain_value(place)) {
            lua_setupvalue(lua_, function, number);
        } else {
            lua_pop(lua_, 1);
        }
    }
}

const std::vector<double>& Watcher::read(lua_State* lua, std::optional<Nudge> nudge) {
    lua_ = lua;
    nudge_ = nudge;
    values_.assign(places_.size(), absent);
    is_taken_.assign(places_.size(), false);
    seen_.clear();
    queued_.clear();
    entries_ = 0;
    // Breadth first, so that a table that can be reached in several ways gets its shortest name.
    queue(-1, 0);
    for (std::size_t next = 0; next < queued_.size();) {
        const auto [index, place] = queued_[next++];
        make_room(lua);
        lua_istable(lua, index) ? read_table(index, place) : read_upvalues(index);
    }
    return values_;
}

} // namespace framelab::code
