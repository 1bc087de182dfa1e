# shellcheck shell=bash disable=SC2154
# The jar.

# Prints the log only on failure. Maven's --quiet would hide the warnings that fail the build.
maven() {
  mvn --batch-mode --no-transfer-progress "$@" &>"$scratch/maven.log" ||
    { cat "$scratch/maven.log" >&2 && return 1; }
}

prepare_java() {
  install_jdk
  install_maven
  configure_bindings
  build release --target sparsel1_java
}

package_java() {
  prepare_java
  maven --file bindings/java package -Dmaven.test.skip
}

install_jar() {
  maven org.apache.maven.plugins:maven-install-plugin:3.2.0:install-file \
    -Dfile="$PWD/build/dist/sparsel1-$version.jar"
}

prepare_java_benchmark() {
  prepare_java
  maven --file bindings/java test-compile dependency:copy-dependencies -DincludeArtifactIds=liblinear
}

test_java() {
  prepare_java
  build release
  maven --file bindings/java package
  check_archive_linkage "build/dist/sparsel1-$version.jar"
  install_jar
  cp -r samples/java "$scratch/java"
  # shellcheck disable=SC2016
  run_with_debian_runtime check_sample "$scratch/java" bash -c \
    'mvn -B -q compile exec:java -Dexec.args="\"$0\" $1" | grep -o "spam with.*"'
}
