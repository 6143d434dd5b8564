#!/bin/sh
# Double-click this on macOS; on Linux, run it.
# It installs the companion into .venv, with a Python of its own if need be, and starts it.
cd "$(dirname "$0")/.." || exit 1

give_up() {
  printf '\n%s\nPress Enter to close.\n' "$1"
  read -r _
  exit 1
}

# Sets `target` to uv's name for this system, if the libraries are built for it.
name_system() {
  case "$(uname -s) $(uname -m) $(getconf LONG_BIT)" in
    "Darwin arm64 64") target=aarch64-apple-darwin oldest=13 ;;
    "Darwin x86_64 64") target=x86_64-apple-darwin oldest=14 ;;
    "Linux aarch64 64") target=aarch64-unknown-linux-gnu ;;
    "Linux x86_64 64") target=x86_64-unknown-linux-gnu ;;
    *) give_up "Table Companion needs a 64-bit system. On a Raspberry Pi, install the 64-bit Raspberry Pi OS." ;;
  esac
  if [ "$(uname -s)" = Darwin ] && [ "$(sw_vers -productVersion | cut -d. -f1)" -lt "$oldest" ]; then
    give_up "On this Mac, Table Companion needs macOS $oldest or later."
  fi
}

# Sets `python` to one that is here and will do, or to nothing.
find_python() {
  for python in python3.13 python3.14 python3.12 python3.11 python3; do
    # The python3 that comes with macOS only offers to install Xcode.
    [ "$(uname -s) $(command -v "$python")" = "Darwin /usr/bin/python3" ] && continue
    "$python" -c 'import sys; sys.exit(sys.version_info[1] not in range(11, 15))' 2>/dev/null && return
  done
  python=
}

# Sets `uv` to the pinned release, which is fetched once.
fetch_uv() {
  read -r _ version checksum <<PIN
$(grep "^$target " launchers/uv.txt)
PIN
  folder=.tools/uv-$version
  uv=$folder/uv archive=$folder/uv.tar.gz
  [ -e "$folder/checked" ] && return
  echo "Fetching uv, which fetches Python..."
  url=https://github.com/astral-sh/uv/releases/download/$version/uv-$target.tar.gz
  mkdir -p "$folder" && if command -v curl >/dev/null; then
    curl --fail --location --progress-bar --connect-timeout 20 --output "$archive" "$url"
  else
    wget --tries 1 --timeout 20 --output-document "$archive" "$url"
  fi || give_up "uv could not be fetched. The lines above say why."
  { sha256sum "$archive" || shasum -a 256 "$archive"; } 2>/dev/null | grep -q "^$checksum " ||
    give_up "The download is not the uv that was expected, so it was not run. Try again, or on another network."
  tar -xzf "$archive" -C "$folder" --strip-components 1 || give_up "uv could not be unpacked. The lines above say why."
  mv "$archive" "$folder/checked"
}

install() {
  name_system
  echo "Installing Table Companion. This happens once, needs the internet, and takes a minute or two."
  find_python
  if [ -n "$python" ] && "$python" -m venv --clear .venv >/dev/null; then
    echo "Fetching the libraries..."
    .venv/bin/python -m pip install --disable-pip-version-check --only-binary :all: --editable .
    return
  fi
  # Debian's Python may lack venv, and uv can still use it.
  fetch_uv
  export UV_PYTHON_INSTALL_DIR="$PWD/.tools/python" UV_NO_CACHE=1 UV_SYSTEM_CERTS=1
  if [ -n "$python" ]; then
    "$uv" venv --clear --python "$python" .venv
  else
    echo "Fetching Python..."
    "$uv" venv --clear --managed-python --python 3.13 .venv
  fi || give_up "Python could not be set up. The lines above say why."
  echo "Fetching the libraries..."
  "$uv" pip install --python .venv --editable .
}

if ! cmp -s pyproject.toml .venv/installed.toml || ! .venv/bin/python -m companion --version >/dev/null 2>&1; then
  install || give_up "The libraries could not be installed. The lines above say why."
  cp pyproject.toml .venv/installed.toml
fi

.venv/bin/python -m companion serve "$@" || give_up "Table Companion stopped. docs/troubleshooting.md may help."
