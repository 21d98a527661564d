#!/bin/sh
# Check the lower bounds in pyproject.toml: install the oldest version that it allows of each direct
# dependency in a scratch environment, and run tests that use them all. Arguments replace the tests.
set -eu
CDPATH='' cd -P -- "$(dirname -- "$0")/.."
command -v uv >/dev/null || { echo "lowest.sh needs uv. Install it: pip install uv" >&2; exit 2; }

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export VIRTUAL_ENV="$work/venv"

uv venv --quiet --python 3.11 "$VIRTUAL_ENV"
uv pip compile pyproject.toml --quiet --resolution lowest-direct --no-header --no-annotate \
    --output-file "$work/lowest.txt"
# The test tools have no lower bounds, so they get the newest versions that fit beside these.
uv pip install --requirement "$work/lowest.txt" --editable ".[dev]"

[ $# -gt 0 ] || set -- tests/released tests/files tests/learn/test_svm.py tests/narrate/test_voice.py \
    tests/narrate/test_hub.py tests/narrate/test_kokoro.py \
    tests/render/test_encoder.py tests/pipeline/test_files.py tests/pipeline/test_gif.py \
    tests/pipeline/test_command.py tests/site/test_slides.py tests/site/test_output_folder.py
"$VIRTUAL_ENV/bin/python" -m pytest -q "$@"
