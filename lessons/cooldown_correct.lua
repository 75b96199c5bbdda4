local RELOAD, SLACK = 0.13, 1e-6
local wait = RELOAD
shots = 0

function update(dt)
  wait = wait - dt
  while wait < SLACK do
    shots = shots + 1
    wait = wait + RELOAD
  end
end
