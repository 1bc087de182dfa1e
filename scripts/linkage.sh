# shellcheck shell=bash disable=SC2154
# Checks that shipped binaries neither need the system's C++ runtime nor share symbols with it.

list_needed_libraries() {
  readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'
}

# check_linkage BINARY [REGEX] fails unless BINARY needs only glibc and the libraries that match
# REGEX, has no library search path, and exports or imports no symbol of the C++ runtime.
check_linkage() {
  local binary=$1 allowed="libm|libc|ld-linux[-a-z0-9]*${2:+|$2}" violations
  list_needed_libraries "$binary" >"$scratch/needed"
  violations=$(
    grep -vE "^($allowed)\.so" "$scratch/needed" || true
    readelf --dynamic "$binary" | grep -E '\((RPATH|RUNPATH)\)' || true
    list_shared_runtime_symbols "$binary"
  )
  [[ -n $violations ]] || return 0
  printf 'dev: %s depends on or exposes:\n%s\n' "$binary" "$violations" >&2
  return 1
}

# list_shared_runtime_symbols BINARY prints the symbols of libstdc++ that it exports or imports.
list_shared_runtime_symbols() {
  comm -12 <(list_dynamic_symbols "$1") \
    <(list_dynamic_symbols --defined-only "$(g++ -print-file-name=libstdc++.so)")
}

# list_dynamic_symbols [NM_FLAG...] BINARY prints the names without their versions, sorted.
list_dynamic_symbols() {
  nm --dynamic --format=just-symbols "$@" | cut -d@ -f1 | sort --unique
}

# check_archive_linkage ZIP checks the native library inside a jar or a NuGet package.
check_archive_linkage() {
  install_packages unzip
  unzip -p "$1" '*.so' >"$scratch/$(basename "$1").so"
  check_linkage "$scratch/$(basename "$1").so"
}

# run_without_cxx_runtime COMMAND... shadows libstdc++ and libgcc_s with files that cannot load.
run_without_cxx_runtime() {
  mkdir -p "$scratch/no-runtime"
  touch "$scratch"/no-runtime/{libstdc++.so.6,libgcc_s.so.1}
  LD_LIBRARY_PATH=$scratch/no-runtime "$@"
}

# run_with_debian_runtime COMMAND... preloads the libstdc++ of Debian's package, since installing
# GCC 16 may have made its own the system's default.
run_with_debian_runtime() {
  local runtime
  runtime=$(dpkg-query --listfiles libstdc++6 | grep -E '/libstdc\+\+\.so\.6\.[0-9.]+$')
  LD_PRELOAD=$runtime "$@"
}

# check_cxx_host PREFIX runs a program of Debian's own g++ and libstdc++ with the installed library.
check_cxx_host() {
  install_packages g++
  local library_directory
  library_directory=$(dirname "$(find "$1" -name libsparsel1.so)")
  /usr/bin/g++ -std=c++23 tests/packaging/cxx_host.cc -o "$scratch/cxx_host" -I"$1/include" \
    -L"$library_directory" -lsparsel1
  list_needed_libraries "$scratch/cxx_host" | grep '^libstdc++' >/dev/null
  LD_LIBRARY_PATH=$library_directory run_with_debian_runtime "$scratch/cxx_host"
}
