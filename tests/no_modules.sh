#!/usr/bin/env bash
# Tries the program with no modules on what the whole one has stored. It needs both builds, and a display.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
whole=$root/build/framelab
demo=$root/build-demo/framelab
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "Line $LINENO failed."' ERR
cd "$scratch"
export XDG_STATE_HOME=$scratch

[[ $("$demo" --version) == *"Modules: none" ]]
[[ $("$whole" --version) == *"Modules: code, display, game, logs, terrain, timecode" ]]
[ "$("$demo" lecture --list | grep -oE '^ +[0-9]+ +[a-z]+' | awk '{print $2}' | sort -u | xargs)" = "layers spheres" ]

"$whole" shot --size 320x180 -o spheres.png >/dev/null
"$demo" shot --from spheres.png -o again.png >/dev/null
"$demo" diff spheres.png again.png --max-error 0 >/dev/null

"$whole" sim --csv log.csv >/dev/null
"$whole" shot --trace log.csv --size 320x180 -o logged.png >/dev/null
for words in "show ships" "trace log.csv" "sim --trace log.csv" "bench octree" "sim --from logged.png"; do
  # shellcheck disable=SC2086
  [[ $("$demo" $words 2>&1) == *"a module that is left out"* ]]
done
[[ $("$whole" sim --no-such-flag 2>&1) != *module* ]]

[[ $(timeout --preserve-status -s TERM 5 "$demo" show --lecture tour --lecture-stop 14 --json) == *'"scene":"layers"'* ]]

# The stored window is of `ships`, with typed code.
mkdir -p framelab
cp "$root/tests/data/window-1.json" framelab/window.json
"$demo" show layers --frames 3 >/dev/null
[ "$(ls framelab)" = window.json ]
grep -q '"ships/jump"' framelab/window.json
[[ $(timeout --preserve-status -s TERM 5 "$demo" show --json) == *'"scene":"layers"'* ]]
[[ $(timeout --preserve-status -s TERM 5 "$whole" show --json) == *'"scene":"ships"'* ]]
