local TARGET, RATE = 1, 20
x = 0

function update(dt)
  local share = RATE * dt
  x = x + (TARGET - x) * share
end
