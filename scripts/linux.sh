# shellcheck shell=bash disable=SC2154
# The .deb and the tarball, which hold the library, the command and the application.

package_linux() {
  install_packages dpkg-dev file
  configure_gui
  build release --target sparsel1 sparsel1_shared sparsel1-gui
  cpack --config build/CPackConfig.cmake -B "$scratch/cpack" >"$scratch/cpack.log" ||
    { cat "$scratch/cpack.log" >&2 && return 1; }
  mkdir -p build/dist
  cp "$scratch"/cpack/*.{deb,tar.gz} build/dist
}

# The README's commands, from the copy of it and of the samples that is installed under a prefix.
check_installation() {
  local prefix=$1 folder=$1/share/doc/sparsel1
  # shellcheck disable=SC2016
  sed -n '/^```sh/,/^```/p' "$folder/README.md" | grep -E '(^|\| )sparsel1 ' >"$folder/commands.sh"
  PATH=$prefix/bin:$PATH run_without_cxx_runtime env --chdir="$folder" bash -eo pipefail commands.sh >/dev/null
  check_linkage "$prefix/bin/sparsel1" 'libbz2|liblzma|libz'
  check_linkage "$prefix/bin/sparsel1-gui" 'libbz2|liblzma|libz|libgcc_s|libGLX|libOpenGL|libQt6\w+'
  check_linkage "$(find "$prefix" -name libsparsel1.so)"
  check_cxx_host "$prefix"
  run_with_debian_runtime env --chdir="$folder" "$prefix/bin/sparsel1-gui" \
    samples/data/customers.csv --fit --screenshot window.png
  desktop-file-validate "$prefix/share/applications/sparsel1-gui.desktop"
  check_c_sample -DCMAKE_PREFIX_PATH="$prefix"
}

test_linux() {
  install_packages desktop-file-utils
  package_linux
  mkdir "$scratch/unpacked tarball"
  tar -xf build/dist/sparsel1-"$version"-linux-*.tar.gz -C "$scratch/unpacked tarball" --strip-components 1
  check_installation "$scratch/unpacked tarball"
  dpkg-deb --extract build/dist/sparsel1_"$version"_*.deb "$scratch/deb"
  check_installation "$scratch/deb/usr"
}
