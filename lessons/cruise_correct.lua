local SPEED = 300 -- units a second
x = 0

function update(dt)
  x = x + SPEED * dt
end
