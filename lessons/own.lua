-- Type here, or drop a .lua file.
-- All that lasts is watched.
local GRAVITY, SPEED = 600, 80
ball = {x = 0, y = 0, v = 600}

function update(dt)
  ball.v = ball.v - GRAVITY * dt
  ball.x = ball.x + SPEED * dt
  ball.y = ball.y + ball.v * dt
end
