#!/usr/bin/env bash
# fix.sh CUDA_TIDY NVCC FOLDER SOURCE [OPTION...] [-- FLAG...]
#
# Fixes a copy of SOURCE in FOLDER. Fails unless a second run changes nothing and
# nvcc compiles the result. Prints the result without its test directives, and
# then the findings that are left. $ON_FAILURE is the setting, by default exit.
set -euo pipefail
tidy=$1 nvcc=$2 folder=$3 source=$4
shift 4
options=()
while [[ $# -gt 0 && $1 != -- ]]; do
  options+=("$1")
  shift
done
flags=("${@:2}")

name=$(basename "$source")
mkdir -p "$folder"
cd "$folder"
echo "OnFailure: ${ON_FAILURE:-exit}" >.cuda-tidy
sed -E '/^ *\/\/ (RUN|CHECK[-A-Z]*):/d' "$source" >"$name"
fix() { "$tidy" --fix "${options[@]}" "$name" -- "${flags[@]}" >left.txt || [[ $? == 1 ]]; }
fix
cp "$name" once.txt
fix
cmp "$name" once.txt
"$nvcc" "${flags[@]}" -c "$name" -o /dev/null
cat "$name"
"$(dirname "$0")/../../Inputs/by-place" <left.txt | grep -E ': (error|warning|hygiene|note: not fixed)' || true
