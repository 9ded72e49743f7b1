# Reads every command's --help into tables, for the script that is given after this one to print. It reads
# CLI11's old layout and its newer one, which wraps lines and has headings in capitals.
#
# Command 0 is ivarfit itself, and 1 to `commands` are its commands. Command c has name[c], summary[c],
# usage[c], footer[c] and entries[c] entries. Entry e, an option or a positional, has at [c, e]:
#   group     its heading
#   flags     "-o --output", or nothing for a positional
#   value     "FILE", or nothing for a switch
#   repeats   whether it may be given again
#   text      its description
#   takes     what completes its value: "file", "folder", "choice" or nothing
#   choices   "text json csv"

BEGIN {
  "\"$IVARFIT\" --version" | getline version
  read_help(0)
  for (c = 1; c <= commands; c++) read_help(c)
  if (!commands) fail("--help lists no commands")
}

function fail(message) {
  print "parse.awk: " message > "/dev/stderr"
  exit 1
}

function trim(string) {
  gsub(/^[ \n]+|[ \n]+$/, "", string)
  return string
}

function read_help(c,    help, line, heading, count, headings, rows, i) {
  help = "\"$IVARFIT\" " name[c] " --help"
  while ((help | getline line) > 0) {
    if (footer[c] != "" || line ~ /^Examples?:/ || (count && line ~ /^[^ ].*[^:]$/)) {
      footer[c] = footer[c] line "\n"
    } else if (line ~ /ivarfit .*\[OPTIONS\]/) {
      usage[c] = trim(substr(line, match(line, /ivarfit [a-z -]*\[OPTIONS\]/)))
    } else if (usage[c] == "") {
      summary[c] = trim(summary[c] " " line)
    } else if (line ~ /^[^ ].*:$/) {
      heading = substr(line, 1, 1) tolower(substr(line, 2, length(line) - 2))
    } else if (match(line, /[^ ]/) > 20) {
      rows[count] = rows[count] (trim(rows[count]) ~ /  / ? " " : "  ") trim(line)
    } else if (line ~ /[^ ]/) {
      sub(/, +--/, ",--", line)
      headings[++count] = heading
      rows[count] = line
    }
  }
  close(help)
  if (!count) fail("found no options in `ivarfit " name[c] " --help`")
  for (i = 1; i <= count; i++) add_row(c, headings[i], trim(rows[i]))
}

function add_row(c, heading, row,    gap, left, words, e) {
  # A description begins after two spaces, or after one where the left column is full.
  gap = index(row, "  ")
  if (!gap) gap = 28
  left = substr(row, 1, gap - 1)
  sub(/ (Excludes|Needs):.*/, "", left)
  sub(/ REQUIRED/, "", left)
  split(left, words, " ")
  if (heading == "Subcommands") {
    name[++commands] = words[1]
    return
  }
  e = ++entries[c]
  group[c, e] = heading
  text[c, e] = trim(substr(row, gap))
  repeats[c, e] = left ~ /\.\.\.$/
  if (left ~ /^-/) {
    flags[c, e] = words[1]
    gsub(/,/, " ", flags[c, e])
    value[c, e] = words[2]
  } else {
    value[c, e] = words[1]
  }
  classify_value(c, e)
}

function classify_value(c, e,    list) {
  if (match(value[c, e], /:[{].*[}]/)) {
    list = substr(value[c, e], RSTART + 2, RLENGTH - 3)
    value[c, e] = substr(value[c, e], 1, RSTART - 1)
  } else if (value[c, e] ~ /^(NAME|FORMAT|KEY|LANGUAGE)$/) {
    list = text[c, e]
  }
  choices[c, e] = listed_words(list)
  if (choices[c, e] != "") takes[c, e] = "choice"
  else if (value[c, e] ~ /FOLDER|DIR/) takes[c, e] = "folder"
  else if (value[c, e] ~ /FILE|PATH|INPUT|OLD|NEW|ARG/) takes[c, e] = "file"
}

# The single words that a description lists, as in "The rule: nano (default), xzone or nano-on-xzone".
function listed_words(list,    count, items, i, words) {
  gsub(/\([^)]*\)/, "", list)
  sub(/^.*:|^One of /, "", list)
  gsub(/;| or | also | and /, ",", list)
  count = split(list, items, ",")
  for (i = 1; i <= count; i++) {
    if (trim(items[i]) ~ /^[a-z][a-z0-9_+-]*$/) words = words " " trim(items[i])
  }
  return trim(words)
}

# As one word of sh or zsh, and of fish too unless it holds a backslash.
function quoted(string) {
  gsub(/'/, "'\"'\"'", string)
  return "'" string "'"
}
