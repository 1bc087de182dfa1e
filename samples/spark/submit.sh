#!/bin/sh
# Builds the sample and submits it. SPARK_HOME has to name an installation of Spark 4.3.
# Usage: submit.sh SPARSEL1_SPARK_JAR SPAMBASE_TRAIN_SVM MODEL
set -eu
work=$(mktemp --directory)
trap 'rm -rf "$work"' EXIT
javac -cp "$1:$SPARK_HOME/jars/*" -d "$work/classes" "$(dirname "$0")/example/SpamFilter.java"
jar --create --file "$work/spam-filter.jar" -C "$work/classes" .
sed 's/^spam/1/; s/^nonspam/0/' "$2" >"$work/train.svm" # Spark's reader takes only numbers.
"$SPARK_HOME/bin/spark-submit" --master 'local[2]' --jars "$1" --class example.SpamFilter \
  "$work/spam-filter.jar" "$work/train.svm" "$3"
