#!/usr/bin/env bash
# Does what the README tells a newcomer to, from an empty build folder. It needs a display, such as xvfb-run's.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_STATE_HOME=$scratch/state
ln -s "$root/lessons" .
rm -rf "$root"/build{,-demo,-minimal}

# A command must end with no error, or else open its window and keep it open.
try() {
  echo "== $*"
  "$@" >output 2>&1 &
  local process=$! status=0 began=$SECONDS
  while kill -0 $process 2>/dev/null; do
    if xdotool search --onlyvisible --pid $process >/dev/null 2>&1; then
      echo "Its window opened after $((SECONDS - began)) s."
      sleep 3
      kill $process || { cat output && echo "Its window closed by itself." && return 1; }
      wait $process || true
      return
    fi
    sleep 0.5
  done
  wait $process || status=$?
  # Status 1 is a verdict, such as that of `check` on faulty code.
  [ $status -le "$most_status" ] || { cat output && echo "Its status was $status." && return 1; }
}

# Without their comments.
examples() { sed -n '/^```sh/,/^```$/ s/ *\(#.*\)\?$//p' "$root/README.md" | grep "^$1"; }

# The smallest build comes first, so that none of them finds its program built already.
mapfile -t commands < <(examples '\./run' | sort --reverse)
most_status=-1 # Each of these opens a window.
for command in "${commands[@]}"; do
  read -ra words <<<"$command"
  try "$root/run" "${words[@]:1}"
done

mapfile -t commands < <(examples framelab)
most_status=1
for command in "${commands[@]}"; do
  read -ra words <<<"$command"
  try "$root/build/framelab" "${words[@]:1}"
done
