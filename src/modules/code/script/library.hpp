#pragma once

#include <string_view>

namespace framelab::code {

/// Lua that is given the functions that framelab has in C, and returns all that sandboxed code may use.
/// It also returns a function that chooses another stream of random numbers.
///
/// It leaves out whatever catches an error, loads code or matches a pattern. Table functions that loop are written
/// here, since a loop inside C is not counted, and `#t` can be made to say anything.
constexpr std::string_view sandbox_library = R"lua(
local float32, next, keys_in_order, note_draw = ...
local setmetatable, getmetatable, rawget, error, select = setmetatable, getmetatable, rawget, error, select
local lua_pairs, sort, random, seed, stream = pairs, table.sort, math.random, math.randomseed, 0
local tables = {pack = table.pack, unpack = table.unpack}

function tables.insert(t, ...)
  local size, at, value = #t, ...
  if select('#', ...) == 1 then at, value = size + 1, at end
  if at < 1 or at > size + 1 then error("position out of bounds in 'insert'") end
  for i = size, at, -1 do t[i + 1] = t[i] end
  t[at] = value
end

function tables.remove(t, at)
  local size = #t
  at = at or size
  local value = t[at]
  for i = at, size do t[i] = t[i + 1] end
  return value
end

function tables.concat(t, separator, first, last)
  local text = ""
  first = first or 1
  for i = first, last or #t do text = text .. (i > first and separator or "") .. t[i] end
  return text
end

-- Each comparison is a call of Lua, and so is counted.
function tables.sort(t, less)
  sort(t, less and function(a, b) return less(a, b) end or function(a, b) return a < b end)
end

local function pairs(t)
  local meta = getmetatable(t)
  if meta and rawget(meta, "__pairs") then return lua_pairs(t) end
  local keys, at = keys_in_order(t), 0
  return function()
    repeat at = at + 1 until keys[at] == nil or rawget(t, keys[at]) ~= nil
    if keys[at] ~= nil then return keys[at], rawget(t, keys[at]) end
  end
end

function math.random(...) note_draw() return random(...) end
function math.randomseed(number) seed(number or 0, stream) end
seed(0)

return {
  assert = assert, error = error, ipairs = ipairs, next = next, pairs = pairs, select = select, tonumber = tonumber,
  tostring = tostring, type = type, math = math, table = tables, float32 = float32, print = function() end,
  setmetatable = function(t, meta)
    if meta and (rawget(meta, "__gc") ~= nil or rawget(meta, "__mode") ~= nil) then
      error("__gc and __mode are not available")
    end
    return setmetatable(t, meta)
  end,
}, function(number) stream = number seed(0, stream) end
)lua";

} // namespace framelab::code
