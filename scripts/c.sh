# shellcheck shell=bash disable=SC2154
# The C API as it is installed.

declared_functions() {
  gcc -E -P capi/include/sparsel1.h | grep -oE 'sl1_[a-z_0-9]+\(' | tr -d '(' | sort
}

exported_symbols() { list_dynamic_symbols --defined-only "$1" | grep -v '^SPARSEL1_'; }

describe_abi() {
  abidw --header-file capi/include/sparsel1.h --drop-private-types --exported-interfaces-only \
    --drop-undefined-syms --no-corpus-path --no-comp-dir-path --no-show-locs --short-locs \
    --no-elf-needed --no-architecture --type-id-style hash build/lib/libsparsel1.so
}

# check_c_sample [FLAG...] builds a copy of the sample with CMake, and runs it.
check_c_sample() {
  local sample=$scratch/c
  rm -rf "$sample"
  cp -r samples/c "$sample"
  cmake -G Ninja -S "$sample" -B "$sample/build" "$@" >/dev/null
  cmake --build "$sample/build" --parallel "$(nproc)" >&2
  check_sample "$sample" build/spam_filter
}

check_pkg_config() {
  local prefix=$1 strict=(-std=c99 -pedantic-errors -Wall -Wextra -Werror)
  # shellcheck disable=SC2046
  gcc "${strict[@]}" samples/c/spam_filter.c -o "$scratch/c/by_pkg_config" \
    $(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs sparsel1)
  check_sample "$scratch/c" env LD_LIBRARY_PATH="$prefix/lib" ./by_pkg_config
}

# From a repository of the files as they stand, committed or not.
check_fetch_content() {
  install_packages git
  build release --target sparsel1
  local in_copy=(git --git-dir="$scratch/repository.git" --work-tree="$PWD")
  git init --quiet --bare --initial-branch=main "$scratch/repository.git"
  "${in_copy[@]}" add --all
  "${in_copy[@]}" -c user.name=sparsel1 -c user.email= -c commit.gpgsign=false commit --quiet --message=copy
  check_c_sample -DSPARSEL1_REPOSITORY="file://$scratch/repository.git"
}

test_c() {
  install_packages abigail-tools pkg-config
  build release
  diff <(declared_functions) <(exported_symbols build/lib/libsparsel1.so)
  check_linkage build/lib/libsparsel1.so
  describe_abi >build/sparsel1.abi
  abidiff --no-added-syms capi/sparsel1.abi build/sparsel1.abi
  cmake --install build --prefix "$scratch/prefix" >/dev/null
  check_c_sample -DCMAKE_PREFIX_PATH="$scratch/prefix"
  check_pkg_config "$scratch/prefix"
  check_cxx_host "$scratch/prefix"
}
