#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"

# The Python that the zip was exported with, which the pinned libraries are known to suit.
read -r version <<< @python

# Ubuntu 22.04's own python3.11 is a release candidate, and will not do.
released_python() {
  for name in "python$version" python3; do
    if "$name" - "$version" 2>/dev/null <<'PYTHON'; then
import ensurepip, sys
sys.exit(sys.version_info.releaselevel != "final" or "%d.%d" % sys.version_info[:2] != sys.argv[1])
PYTHON
      echo "$name"
      return 0
    fi
  done
  return 1
}

export DEBIAN_FRONTEND=noninteractive
if ! released_python >/dev/null; then
  apt-get update
  apt-get install --yes "python$version" "python$version-venv" || true
fi
if ! released_python >/dev/null; then
  apt-get install --yes software-properties-common gnupg
  add-apt-repository --yes ppa:deadsnakes/ppa
  apt-get update
  apt-get install --yes "python$version" "python$version-venv" || true
fi
python="$(released_python)" || {
  echo "No released Python $version could be installed. Choose Ubuntu 22.04 or 24.04 as the base image." >&2
  exit 1
}

"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --quiet --constraint "$root/source/constraints.txt" "$root"/source/betahat-*.whl
chmod -R go-rwx "$root/source/course"
