local BOOT = 262144 -- three days, in s
local ns = BOOT * 1000000000
t = 0

function update(dt)
  ns = ns + math.floor(dt * 1e9 + 0.5)
  t = ns / 1e9 - BOOT
end
