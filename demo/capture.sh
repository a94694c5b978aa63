#!/usr/bin/env bash
# Remakes docs/workbench.gif from the real window. Needs xvfb, xdotool and ffmpeg.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ -z "${CAPTURING:-}" ]; then
  cargo build -p demo
  CAPTURING=1 exec xvfb-run -a -s "-screen 0 1280x720x24" demo/capture.sh
fi

video=$(mktemp --suffix .nut)
env -u WAYLAND_DISPLAY "${CARGO_TARGET_DIR:-target}/debug/demo" &
demo=$!
trap 'kill $demo; rm -f "$video"' EXIT
window=$(xdotool search --sync --onlyvisible --pid $demo | awk 'NR == 1')
sleep 5 # for the graph's layout
xdotool mousemove --window "$window" 1160 20 click 1 # "Show me"
ffmpeg -loglevel error -y -f x11grab -draw_mouse 0 -framerate 15 -t 6.5 -i "$DISPLAY" -c:v rawvideo "$video"
ffmpeg -loglevel error -y -i "$video" -vf \
  'scale=1024:-1:flags=area,split[a][b];[a]palettegen=96[p];[b][p]paletteuse=dither=none' docs/workbench.gif
