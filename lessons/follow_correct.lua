local TARGET, RATE = 1, 20
x = 0

function update(dt)
  local share = 1 - math.exp(-RATE * dt)
  x = x + (TARGET - x) * share
end
