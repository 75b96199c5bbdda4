local BOOT = 262144 -- three days, in s
local clock = float32(BOOT)
t = 0

function update(dt)
  clock = float32(clock + float32(dt))
  t = clock - BOOT
end
