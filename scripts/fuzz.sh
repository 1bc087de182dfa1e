# shellcheck shell=bash disable=SC2154
# The search for inputs that break a parser.

# fuzz [SECONDS [TARGET...]]. What it learns stays in build/fuzz/found, for the next run.
fuzz() {
  local seconds=${1:-600} names=("${@:2}")
  ((${#names[@]} > 0)) || mapfile -t names < <(ls tests/fuzz/corpus)
  install_packages clang-22 libclang-rt-22-dev llvm-22 "${gui_packages[@]}"
  configure_for_clang fuzz
  build fuzz
  export -f fuzz_one
  printf '%s\n' "${names[@]}" | xargs -P "$(nproc)" -n 1 bash -c 'fuzz_one "$@"' - "$seconds"
}

fuzz_one() {
  local seconds=$1 name=$2 found=build/fuzz/found/$2
  mkdir -p "$found"
  if SPARSEL1_FUZZ=$name build/fuzz/bin/sparsel1_fuzz "$found" "tests/fuzz/corpus/$name" \
    -dict=tests/fuzz/words.dict -max_total_time="$seconds" -timeout=10 -malloc_limit_mb=256 \
    -len_control=100 -entropic=0 -artifact_prefix="$found-" 2>"$found.log"; then
    echo "$name: $(tail -n 1 "$found.log")"
  else
    echo "$name: a fault; see $found.log" >&2
    return 1
  fi
}
