#!/usr/bin/env bash
# Runs a Windows Python under Wine, on a screen of its own, in the repository's root. Arguments go to Python.
# Python and Wine's C: drive are kept for the next run in $SCENE3D_WINE_HOME, by default ~/.cache/scene3d-wine.
set -euo pipefail
cd "$(dirname "$0")/.."
home=$(realpath -m "${SCENE3D_WINE_HOME:-${XDG_CACHE_HOME:-$HOME/.cache}/scene3d-wine}")
version=3.12
python=$home/python$version

need() {
    command -v "$1" >/dev/null || { echo "$0 needs $1: $2" >&2; exit 2; }
}

windows_path() {
    echo "Z:${1//\//\\}"
}

install_python() {
    need micromamba "install it, as it fetches Python for Windows from conda-forge"
    rm -rf "$python"
    micromamba create -q -y -p "$python" --platform win-64 -c conda-forge "python=$version"
    rm -rf "$python/lib" "$python/DLLs/_wmi.pyd" # one shadows Lib, and Wine 8 cannot load the other
    touch "$python/.complete"
}

install_packages() {
    if [ ! -x "$home/uv/bin/uv" ]; then
        python3 -m venv "$home/uv"
        "$home/uv/bin/python" -m pip install -q uv
    fi
    rm -f "$python"/Lib/site-packages/*scene3d.pth
    "$home/uv/bin/uv" pip install -q --python "$home/uv/bin/python" --target "$python/Lib/site-packages" \
        --python-platform x86_64-pc-windows-msvc --python-version "$version" --only-binary :all: --no-binary scene3d \
        -r pyproject.toml --extra test --extra ship --editable . --reinstall-package scene3d
    windows_path "$PWD" >"$(echo "$python"/Lib/site-packages/*scene3d.pth)" # uv wrote it for Linux
    # Wine 8 lacks CopyFile2, and shutil can do without it.
    echo "import _winapi; vars(_winapi).pop('CopyFile2', None)" >"$python/Lib/site-packages/wine.pth"
    # Mesa's software renderer causes an X error when it flushes an offscreen app that has alpha. That ends Wine.
    echo "framebuffer-alpha false" >"$python/Lib/site-packages/panda3d/etc/Wine.prc"
}

start_screen() {
    # -noreset: an X server starts afresh when its last client leaves, and refuses the next one meanwhile.
    coproc Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset 2>/dev/null
    screen=$COPROC_PID
    trap 'set +e; wineserver -k; wineserver -w; kill "$screen" 2>/dev/null; wait' EXIT
    read -r number <&"${COPROC[0]}"
    export DISPLAY=:$number
}

make_drive() {
    wineboot --init >/dev/null 2>&1
    wine winecfg -v win10
    touch "$WINEPREFIX/.complete"
}

need wine "apt install wine wine64"
need Xvfb "apt install xvfb libgl1 libgl1-mesa-dri"
mkdir -p "$home"
exec 9>"$home/lock"
flock 9 # a run ends every program on its drive, so a second one waits

[ -e "$python/.complete" ] || install_python
install_packages

# The home and temporary folders take the user's name, and so does the path of every kit that a test makes.
# Windows' Western code page has the first word's letters, and lacks those of the second.
export USER="Zoë Łoś李" LOGNAME="Zoë Łoś李" LC_ALL=C.UTF-8
export WINEPREFIX=$home/prefix WINEDEBUG=-all
# No Mono, Gecko, debugger, menu entries or sound; and Microsoft's own C library before Wine's.
export WINEDLLOVERRIDES="mscoree,mshtml=;winedbg.exe,winemenubuilder.exe,winealsa.drv,winepulse.drv=d;ucrtbase=n,b"
WINEPATH="$(windows_path "$python");$(windows_path "$python/Library/bin")"
unset TMPDIR "${!PYTHON@}" # Wine would hand this machine's settings on
PYTHONPYCACHEPREFIX=$(windows_path "$home/bytecode")
export WINEPATH PYTHONPYCACHEPREFIX SCENE3D_NO_SKIPS=1
[ -z "${SCENE3D_TEST_DATA:-}" ] || SCENE3D_TEST_DATA=$(windows_path "$(realpath "$SCENE3D_TEST_DATA")")

start_screen
[ -e "$WINEPREFIX/.complete" ] || make_drive
# A shipped game has no path to Microsoft's C library, and Wine 8's own lacks a function that NumPy calls.
cp "$python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32"
# Python cannot start under Wine unless its output is a pipe.
wine "$python/python.exe" "$@" </dev/null 2>&1 | cat
