# Joins the bundled feature names and LIBSVM rows into one table.
FNR == NR {
  sub(/^[0-9]+\t/, "")
  gsub(/"/, "")
  printf "\"%s\",", $0
  width++
  next
}
!has_header++ { print "class" }
{
  split("", values)
  for (k = 2; k <= NF; k++) { split($k, pair, ":"); values[pair[1]] = pair[2] }
  for (k = 1; k <= width; k++) printf "%s,", (k in values) ? values[k] : 0
  print $1
}
