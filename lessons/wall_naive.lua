local WALL, BACK = 600, 610
x, v = 0, 1000

function update(dt)
  local to = x + v * dt
  if to >= WALL and to <= BACK then
    to, v = WALL, 0
  end
  x = to
end
