#!/bin/sh
# Trains a spam filter with the sparsel1 command, and saves it as $1.
set -eu
data=$(dirname "$0")/data
model=${1:-spam-model.json}

echo "Training on 3,450 e-mails"
sparsel1 train "$data/spambase-train.svm" -o "$model"

printf '\nOn 1,151 held-out e-mails\n'
sparsel1 evaluate "$model" "$data/spambase-test.svm"

printf '\nThe largest weights; a positive one points to spam\n'
sparsel1 coefficients "$model" --top 10 |
  LC_ALL=C awk -F '\t' 'NR == FNR { name[$1] = $2; next }
    $1 in name { printf "%8.3f  %s\n", $2, name[$1] }' "$data/spambase-features.tsv" -
