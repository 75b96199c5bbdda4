local KEPT = 0.9 -- in 1/60 s
v = 600

function update(dt)
  v = v * KEPT ^ (60 * dt)
end
