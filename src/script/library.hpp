#pragma once

#include <string_view>

namespace framelab {

/// Lua that is given `float32`, and returns all that sandboxed code may use.
///
/// It leaves out whatever catches an error, loads code or matches a pattern. Table functions that loop are written
/// here, since a loop inside C is not counted, and `#t` can be made to say anything.
constexpr std::string_view sandbox_library = R"lua(
local float32 = ...
local setmetatable, rawget, error, type, select, seed = setmetatable, rawget, error, type, select, math.randomseed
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

function tables.sort(t, less)
  less = less or function(a, b) return a < b end
  for i = 2, #t do
    local value, at = t[i], i
    while at > 1 and less(value, t[at - 1]) do t[at], at = t[at - 1], at - 1 end
    t[at] = value
  end
end

function math.randomseed(number) seed(number or 0) end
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
}
)lua";

} // namespace framelab
