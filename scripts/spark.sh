# shellcheck shell=bash disable=SC2154
# The jar for Spark, which takes in the Java binding.

spark_home=$PWD/build/bindings/spark/home

# Any further arguments are Maven's.
build_spark() {
  package_java
  install_jar
  rm -rf "$spark_home/jars" # Maven would leave the jars of other versions on the class path.
  maven --file bindings/spark "$@"
}

package_spark() { build_spark package -Dmaven.test.skip; }

# Maven has all of Spark but its launch scripts.
write_spark_submit() {
  mkdir -p "$spark_home/bin"
  cat >"$spark_home/bin/spark-submit" <<'END'
#!/bin/sh
exec java "@$SPARK_HOME/jvm.options" -cp "$SPARK_HOME/jars/*" org.apache.spark.deploy.SparkSubmit "$@"
END
  chmod +x "$spark_home/bin/spark-submit"
  cp bindings/spark/jvm.options "$spark_home"
}

check_spark_sample() {
  local folder=$scratch/spark data=$PWD/samples/data/spambase-train.svm printed
  write_spark_submit
  cp -r samples/spark "$folder"
  printed=$(SPARK_HOME=$spark_home SPARK_LOCAL_IP=127.0.0.1 env --chdir="$folder" ./submit.sh \
    "$PWD/build/dist/sparsel1-spark-$version.jar" "$data" model.json 2>"$spark_home/sample.log")
  diff <(spam_probability "$folder/model.json") - <<<"$printed"
  # Two solvers' weights agree only as far as their tolerance.
  build/bin/sparsel1 train "$data" --c 0.5 --quiet -o "$folder/expected.json"
  diff <(spam_probability "$folder/expected.json" 2) <(spam_probability "$folder/model.json" 2)
  echo "The command reads the model of the sample for Spark, and agrees with it." >&2
}

test_spark() {
  build release --target sparsel1
  mkdir -p "$spark_home"
  touch "$spark_home/RELEASE" # Spark's launcher then looks for its jars here.
  build_spark package
  check_archive_linkage "build/dist/sparsel1-spark-$version.jar"
  check_spark_sample
}
