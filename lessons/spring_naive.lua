local STIFFNESS = 500
x, v = 1, 0

function update(dt)
  v = v - STIFFNESS * x * dt
  x = x + v * dt
end
