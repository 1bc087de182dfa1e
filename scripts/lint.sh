# shellcheck shell=bash disable=SC2154
# Every language's linter and formatter.

cpp_files=({libsparsel1,capi,cli,gui,unpack,bindings,tests}/**/*.{h,cc} samples/c/*.c)

prepare_linters() {
  install_packages clang-format-22 shellcheck
  install_python_packages requirements-test.txt
  prepare_java
}

# With --verify-no-changes, it only checks.
format_csharp() {
  prepare_csharp
  dotnet format "$@" bindings/csharp/Sparsel1
  dotnet format "$@" bindings/csharp/Sparsel1.Tests
  dotnet format whitespace "$@" --folder samples/csharp
}

format() {
  prepare_linters
  clang-format-22 -i "${cpp_files[@]}"
  build/venv/bin/ruff format --quiet --no-cache tests/bench
  build/venv/bin/air format bindings/r tests
  for part in java spark; do maven --file bindings/$part spotless:apply; done
  run_optional dotnet format_csharp
}

# run_clang_tidy [FILE.cc...]. Without files it checks every source except those that SWIG writes.
run_clang_tidy() {
  install_packages clang-22 clang-tidy-22 swig "${gui_packages[@]}"
  install_jdk
  configure_for_clang lint
  # clang-tidy reads each target's precompiled header, and needs nothing else. Ninja would build the
  # target's libraries first, so the commands are run directly.
  ninja -C build/lint -t commands all | grep -e -emit-pch |
    env --chdir=build/lint xargs --delimiter='\n' -P "$(nproc)" -n 1 sh -c
  (($# > 0)) || set -- {libsparsel1,capi,cli,gui,unpack,bindings/swig,tests}/**/*.cc
  printf '%s\n' "$@" | xargs -P "$(nproc)" -n 1 clang-tidy-22 --quiet -p build/lint
}

# Every linter except clang-tidy and lintr, and the type checker.
run_linters() {
  prepare_linters
  clang-format-22 --dry-run --Werror "${cpp_files[@]}"
  shellcheck --external-sources dev .ci/run scripts/*.sh samples/**/*.sh bindings/r/{configure,cleanup}
  build/venv/bin/air format --check bindings/r tests
  build/venv/bin/ruff check --quiet --no-cache tests/bench
  build/venv/bin/ruff format --check --quiet --no-cache tests/bench
  build/venv/bin/mypy --config-file tests/bench/pyproject.toml --cache-dir build/mypy tests/bench
  for part in java spark; do maven --file bindings/$part spotless:check checkstyle:check; done
  run_optional dotnet format_csharp --verify-no-changes
}
