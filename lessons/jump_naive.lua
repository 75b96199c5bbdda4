local GRAVITY = 1200
y, v = 0, 600

function update(dt)
  v = v - GRAVITY * dt
  y = y + v * dt
end
