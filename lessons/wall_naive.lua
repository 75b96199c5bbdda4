local WALL, THICK = 600, 10
x, v = 0, 1000

function update(dt)
  local to = x + v * dt
  if to >= WALL and to <= WALL + THICK then
    to, v = WALL, 0
  end
  x = to
end
