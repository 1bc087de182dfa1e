# shellcheck shell=bash disable=SC2154
# The R package, which carries the core's source and the headers of its libraries.

r_library=$PWD/build/r/library

# Whole, so that other compilers find what they include, but for Boost, which is too large.
copy_library_headers() {
  local from=/usr/include to=$1/libraries
  mkdir "$to"
  cp -rL $from/{eigen3/Eigen,fast_float,hwy,nlohmann,protozero,tsl,utf8cpp/*,xxhash.h} "$to"
  (cd $from/eigen3 && cp -r --parents unsupported/Eigen/CXX11/{ThreadPool,src/ThreadPool,src/util} "$to")
  grep -rh '^#include <boost/' "$1/core" | g++ -std=c++23 -M -x c++ - | grep -o 'boost/[^ ]*' |
    (cd $from && xargs cp -r --parents --update --target-directory "$to" boost/config 2>/dev/null)
  find "$to" -name CMakeLists.txt -delete
}

stage_r() {
  local to=$1
  cp -r bindings/r "$to"
  cp -r libsparsel1/src "$to/src/core"
  rm "$to"/src/core/io/csv_*
  cp -r libsparsel1/include "$to/src/include"
  cp capi/include/sparsel1.h bindings/swig/r_support.h "$to/src/include"
  cp -r capi/src "$to/src/capi"
  copy_library_headers "$to/src"
  swig -Werror -c++ -r -module sparsel1 -Ibindings/swig/r_runtime -Icapi/include \
    -outdir "$scratch" -o "$to/src/wrapper.cc" bindings/swig/sparsel1.i
  rm -f "$to/src/sparsel1.R"
  grep -v '^libcsv  ' NOTICE | sed '/^libcsv is/,$d' >"$to/inst/NOTICE"
  mkdir "$to/inst/extdata"
  cp samples/data/* "$to/inst/extdata"
}

# Building and checking each compile the core, so they share a cache.
prepare_r() {
  install_packages "${build_packages[@]}" swig
  install_gcc
  install_r
  mkdir -p build/dist "$r_library"
  # The two builds run in different directories, so paths relative to a base directory would differ.
  echo "CXX23 = env --unset=CCACHE_BASEDIR ccache $(R CMD config CXX23)" >"$scratch/Makevars"
  MAKEFLAGS=-j$(nproc)
  export LC_ALL=C.UTF-8
  export MAKEFLAGS R_MAKEVARS_USER=$scratch/Makevars R_LIBS=$r_library
}

package_r() {
  prepare_r
  stage_r "$scratch/sparsel1"
  env --chdir=build/dist R CMD build "$scratch/sparsel1" >&2
}

install_r_package() {
  package_r
  R CMD INSTALL --library="$r_library" "build/dist/sparsel1_$version.tar.gz" &>build/r/install.log
}

# The check looks up its repositories, for which an empty one will do.
check_r() {
  mkdir -p "$scratch/repository/src/contrib"
  touch "$scratch/repository/src/contrib/PACKAGES"
  echo "options(repos = c(CRAN = 'file://$scratch/repository'))" >"$scratch/Rprofile"
  R_PROFILE_USER=$scratch/Rprofile SPARSEL1_COMMAND=$PWD/build/bin/sparsel1 \
    R CMD check --no-manual --output=build/r "build/dist/sparsel1_$version.tar.gz"
  ! grep -E '^Status:.*(ERROR|WARNING)' build/r/sparsel1.Rcheck/00check.log
}

test_r() {
  build release --target sparsel1
  package_r
  check_r
  grep 'FAIL 0 | WARN 0 | SKIP 0' build/r/sparsel1.Rcheck/tests/testthat.Rout
  diff /dev/null <(list_shared_runtime_symbols build/r/sparsel1.Rcheck/sparsel1/libs/sparsel1.so)
  # The linter needs the package installed, to know its functions.
  R_LIBS=$PWD/build/r/sparsel1.Rcheck Rscript -e 'options(lintr.linter_file = normalizePath(".lintr"))
    found <- c(lintr::lint_package("bindings/r"), lintr::lint_dir("tests"))
    for (finding in found) print(finding)
    quit(status = length(found) > 0)'
}
