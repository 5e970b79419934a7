#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image. That image's own Python may be too old for betahat.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"

suitable_python() {
  for name in python3 python3.11 python3.12 python3.13; do
    if "$name" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$name"
      return 0
    fi
  done
  return 1
}

if ! suitable_python >/dev/null; then
  export DEBIAN_FRONTEND=noninteractive
  apt-get update
  apt-get install --yes python3.11-venv || apt-get install --yes python3-venv
fi
python="$(suitable_python)" || {
  echo "betahat needs Python 3.11 or later. Choose Ubuntu 22.04 or later as the base image." >&2
  exit 1
}

"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --quiet "$root"/source/betahat-*.whl
chmod -R go-rwx "$root/source/course"
