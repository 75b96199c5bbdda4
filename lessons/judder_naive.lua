local TICK, STEP, SLACK = 1/60, 5, 1e-6
local now, last, left = 0, 0, 0
x = 0
function update(dt)
  left = left + dt
  while left > TICK - SLACK do
    last, now = now, now + STEP
    left = left - TICK
  end
  x = now
end
