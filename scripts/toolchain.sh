# shellcheck shell=bash disable=SC2154
# The required compilers and runtimes. Each function uses the command on PATH if it is recent
# enough, and otherwise installs one into build/tools.

# has_version COMMAND MINIMUM tests the first version number that `COMMAND --version` prints.
has_version() {
  [[ $("$1" --version 2>/dev/null) =~ (^|\ )([0-9]+(\.[0-9]+)*) ]] &&
    printf '%s\n' "$2" "${BASH_REMATCH[2]}" | sort --version-sort --check=quiet
}

install_gcc() {
  ! has_version g++ 16 || return 0
  install_packages libc6-dev binutils
  install_conda_packages gcc "GCC 16" gxx_impl_linux-64=16
  # Its specs would write the environment's path into every binary, the shipped ones included.
  sed --in-place 's/-rpath [^ }]*//g' "$tools_directory"/gcc/lib/gcc/*/*/specs
  local name
  for name in gcc g++ cc c++; do
    # The sysroot / selects Debian's glibc and libraries instead of conda-forge's.
    write_launcher $name "$tools_directory/gcc/bin/x86_64-conda-linux-gnu-$name" --sysroot=/
  done
}

install_cmake() {
  ! has_version cmake 4.4 || return 0
  install_conda_packages cmake "CMake 4.4" "cmake>=4.4"
  local name
  for name in cmake cpack ctest; do write_launcher $name "$tools_directory/cmake/bin/$name"; done
}

# Exports JAVA_HOME, for Maven and for CMake's search for JNI.
install_jdk() {
  if ! has_version javac 25; then
    install_conda_packages jdk "Java 25" openjdk=25
    local name
    for name in java javac jar; do write_launcher $name "$tools_directory/jdk/lib/jvm/bin/$name"; done
  fi
  JAVA_HOME=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')
  export JAVA_HOME
}

# Neither Debian nor conda-forge has Maven 3.10, so Debian's Maven downloads it.
install_maven() {
  ! has_version mvn 3.10 || return 0
  local maven_version=3.10.3
  install_packages maven
  echo "dev: installing Maven $maven_version into build/tools" >&2
  env --chdir="$scratch" /usr/bin/mvn --batch-mode --quiet \
    org.apache.maven.plugins:maven-dependency-plugin:3.11.0:unpack \
    -Dartifact=org.apache.maven:apache-maven:$maven_version:tar.gz:bin \
    -DoutputDirectory="$tools_directory" >&2
  write_launcher mvn "$tools_directory/apache-maven-$maven_version/bin/mvn"
}

# install_python_packages FILE installs tests/bench/FILE into the virtual environment build/venv.
install_python_packages() {
  local python_version requirements=tests/bench/$1
  python_version=$(<.python-version)
  if ! has_version "python$python_version" "$python_version"; then
    install_conda_packages python "Python $python_version" "python=$python_version"
    write_launcher "python$python_version" "$tools_directory/python/bin/python$python_version"
  fi
  [[ -x build/venv/bin/python$python_version ]] || "python$python_version" -m venv --clear build/venv
  ! cmp -s "$requirements" "build/venv/$1" || return 0
  build/venv/bin/pip install --quiet --requirement "$requirements"
  cp "$requirements" build/venv
}

has_dotnet_sdk() { has_version dotnet 10; }

install_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false \
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=true \
    MSBUILDDISABLENODEREUSE=1 NUGET_CERT_REVOCATION_MODE=offline
  ! has_dotnet_sdk || return 0
  install_conda_packages dotnet "the .NET 10 SDK" dotnet-sdk=10
  export DOTNET_ROOT=$tools_directory/dotnet/lib/dotnet
  PATH=$DOTNET_ROOT:$PATH
}

# Always conda-forge's R, which brings its own GCC 16. It has glmnet for R 4.5, but not for 4.6.
install_r() {
  install_conda_packages r "R 4.5" r-base=4.5 r-glmnet=5.0 gxx_impl_linux-64=16 pandoc qpdf \
    r-{broom,generics,jsonlite,knitr,lintr,mass,matrix,rmarkdown,testthat}
  local name
  for name in R Rscript; do write_launcher $name "$tools_directory/r/bin/$name"; done
}
