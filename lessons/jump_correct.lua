local GRAVITY = 1200
y, v = 0, 600

function update(dt)
  y = y + v * dt - GRAVITY / 2 * dt^2
  v = v - GRAVITY * dt
end
