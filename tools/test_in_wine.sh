#!/usr/bin/env bash
# Runs the tests with a Windows Python under Wine. Arguments go to pytest; with none, the whole suite runs.
exec "$(dirname "$0")/wine_python.sh" -m pytest -p no:cacheprovider "$@"
