# shellcheck shell=bash
# Installs packages from apt and conda-forge, and creates a temporary directory for one run.

scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT

tools_directory=$PWD/build/tools
PATH=$tools_directory/bin:$PATH

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "dev: without apt, install the equivalents of these yourself: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>&1) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "dev: installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

find_conda_client() { type -P micromamba || type -P conda; }

# install_conda_packages NAME DESCRIPTION SPEC... creates the environment build/tools/NAME, unless
# it exists with these specs. DESCRIPTION names the requirement in messages.
install_conda_packages() {
  local prefix=$tools_directory/$1 description=$2 specs=("${@:3}") client
  [[ ! -f $prefix/specs.txt || $(<"$prefix/specs.txt") != "${specs[*]}" ]] || return 0
  if ! client=$(find_conda_client); then
    echo "dev: this task requires $description. Install micromamba, and dev fetches it from conda-forge." >&2
    return 1
  fi
  echo "dev: installing $description from conda-forge into build/tools/$1" >&2
  rm -rf "$prefix"
  "$client" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    "${specs[@]}" >&2
  echo "${specs[*]}" >"$prefix/specs.txt"
}

# write_launcher NAME EXECUTABLE [ARGUMENT...] puts one command of an environment on PATH. The
# environment's own bin directory stays off PATH, where CMake would find its libraries.
write_launcher() {
  local launcher=$tools_directory/bin/$1 script
  script="#!/bin/bash"$'\n'"PATH=$(printf %q "$(dirname "$2")"):\$PATH exec $(printf '%q ' "${@:2}")\"\$@\""
  # ccache identifies a compiler by its modification time, so an unchanged launcher is not rewritten.
  [[ ! -f $launcher || $(<"$launcher") != "$script" ]] || return 0
  install -D /dev/stdin "$launcher" <<<"$script"
  hash -r
}

# run_optional PART COMMAND... runs a command that needs the r or dotnet environment. Without a way
# to install PART it is skipped with a message, except in CI, where it fails.
run_optional() {
  if [[ -n ${CI:-} || -d $tools_directory/$1 ]] || find_conda_client >/dev/null ||
    { [[ $1 == dotnet ]] && has_dotnet_sdk; }; then
    "${@:2}"
  else
    echo "dev: skipped $2, which needs micromamba to install $1 from conda-forge" >&2
    skipped_steps+=("$2")
  fi
}

skipped_steps=()

# run_steps FUNCTION... runs each function, and prints its duration.
run_steps() {
  local step start_seconds
  for step in "$@"; do
    start_seconds=$SECONDS
    $step
    echo "dev: $step took $((SECONDS - start_seconds)) s" >&2
  done
  ((${#skipped_steps[@]} == 0)) || echo "dev: skipped without micromamba: ${skipped_steps[*]}" >&2
}
