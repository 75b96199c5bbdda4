local STIFFNESS, LONGEST = 500, 0.001
x, v = 1, 0

function update(dt)
  local steps = math.ceil(dt / LONGEST)
  for _ = 1, steps do
    v = v - STIFFNESS * x * dt / steps
    x = x + v * dt / steps
  end
end
