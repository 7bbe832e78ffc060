#!/usr/bin/env bash
# Builds a game's .exe under Wine, runs it there, and leaves it and its pictures in a new folder.
set -euo pipefail
folder=$(realpath -m "${1:?give a new folder, and then any options for PyInstaller}")
exec "$(dirname "$0")/wine_python.sh" tools/shipping/check.py "Z:$folder" "${@:2}"
