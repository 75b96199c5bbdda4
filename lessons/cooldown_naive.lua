local RELOAD, SLACK = 0.13, 1e-6
local wait = RELOAD
shots = 0

function update(dt)
  wait = wait - dt
  if wait < SLACK then
    shots = shots + 1
    wait = RELOAD
  end
end
