local STEP = 5 -- units a frame
x = 0

function update(dt)
  x = x + STEP
end
