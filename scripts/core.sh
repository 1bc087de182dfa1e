# shellcheck shell=bash disable=SC2154
# Building with CMake, and the tests of the core and the command.

# shellcheck disable=SC2034
version=$(sed -n 's/^project(sparsel1 VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
build_packages=(ccache ninja-build libeigen3-dev libboost-iostreams-dev libcli11-dev libcsv-dev
  libfast-float-dev libhwy-dev libprotozero-dev libutfcpp-dev libxxhash-dev nlohmann-json3-dev
  robin-map-dev libbz2-dev liblzma-dev zlib1g-dev)
test_packages=(libgtest-dev libgmock-dev liblinear-dev locales bzip2 xz-utils)

# BASEDIR lets checkouts share a cache, DEPEND saves a run of the preprocessor on each miss, and the
# last two settings are for precompiled headers.
export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$PWD CCACHE_DEPEND=1 CCACHE_INODECACHE=1 \
  CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime

# configure PRESET [FLAG...]. A part that has been switched on stays on.
configure() {
  install_packages "${build_packages[@]}" "${test_packages[@]}"
  install_gcc
  install_cmake
  cmake --preset "$1" --log-level=WARNING "${@:2}" >/dev/null
}

# configure_for_clang PRESET gives clang the headers and libraries of GCC 16.
configure_for_clang() {
  install_gcc
  configure "$1" -DCMAKE_CXX_FLAGS="--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")"
}

configure_bindings() {
  install_packages swig
  configure release -DSPARSEL1_BINDINGS=ON
}

build() {
  configure "$1"
  cmake --build --preset "$1" --parallel "$(nproc)" "${@:2}" >&2
}

run_tests() {
  build "$1"
  ctest --preset "$1" --parallel "$(nproc)" --tests-regex "${2:-.}"
}

# Includes the application's tests.
test_cxx() {
  configure_gui
  run_tests release
}

prepare_python_tests() {
  build release --target sparsel1
  install_packages liblinear-tools time
  install_python_packages requirements-test.txt
}

test_agreement() {
  prepare_python_tests
  run_optional r install_r
  build/venv/bin/python -B -m unittest discover --start-directory tests/bench --pattern "*_test.py"
}

# spam_probability MODEL [DIGITS] prints what the samples do, by way of the command.
spam_probability() {
  LC_ALL=C printf "spam with probability %.${2:-6}f\n" \
    "$(build/bin/sparsel1 predict "$1" --set 16=1.5 --set 52=0.8 --set 53=0.4)"
}

# check_sample FOLDER COMMAND... runs a copy of a sample, which has to agree with the command.
check_sample() {
  local data=$PWD/samples/data/spambase-train.svm printed
  build/bin/sparsel1 train "$data" --c 0.5 --quiet -o "$1/expected.json"
  printed=$(env --chdir="$1" "${@:2}" "$data" model.json)
  diff <(spam_probability "$1/expected.json") - <<<"$printed"
  cmp "$1/expected.json" "$1/model.json"
  echo "The sample for $(basename "$1") gives the command's model." >&2
}
