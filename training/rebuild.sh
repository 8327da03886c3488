#!/usr/bin/env bash
# Rebuilds the weights in resources/. Usage: training/rebuild.sh DATA_FOLDER [levels|meaning|rewriter]...
# Run it again to go on from the last checkpoint. Delete a model's folder in .cache to start afresh.
set -euo pipefail
data=$(realpath "${1:?Give the folder that holds levels/, words/, simplify/ and meaning/}")
shift
cd "$(dirname "$0")/.."

python=.cache/venv/bin/python
[ -x "$python" ] || python3 -m venv .cache/venv
"$python" -m pip install --quiet --requirement training/requirements.txt
export PYTHONPATH=training PYTHONUNBUFFERED=1

for model in ${@:-levels meaning rewriter}; do
  work=.cache/$model out=resources/$model
  mkdir -p "$work" "$out"
  "$python" "training/$model/network.py" "$out/tokenizer.json" "$data"
  node bin/run.js "training/$model/prepare.ts" "$data" "$out/tokenizer.json" "$work/examples.jsonl"
  "$python" "training/$model/train.py" "$work" "$out/tokenizer.json"
  [ "$model" != levels ] || "$python" training/levels/train_passages.py "$work"
  "$python" "training/$model/export.py" "$work" "$out"
  if [ "$model" = levels ]; then
    "$python" training/levels/calibrate.py "$work" "$out"
    "$python" training/levels/captum_check.py "$work" test/fixtures/captum.json
    "$python" training/levels/baseline.py "$work" "$out/calibration.json"
  fi
done
