# Completion for fish, from parse.awk's tables.

BEGIN {
  print "# Completion for " version ", written from its --help."
  print_options(0, "__fish_use_subcommand")
  for (c = 1; c <= commands; c++) {
    print "complete -c ivarfit -n __fish_use_subcommand -f -a " name[c] " -d " quoted(summary[c])
    print_options(c, quoted("__fish_seen_subcommand_from " name[c]))
  }
}

function argument(c, e) {
  if (takes[c, e] == "choice") return " -x -a " quoted(choices[c, e])
  if (takes[c, e] == "folder") return " -x -a '(__fish_complete_directories)'"
  if (takes[c, e] == "file") return " -r"
  return value[c, e] == "" ? "" : " -x"
}

function print_options(c, condition,    e, count, each, i, names) {
  for (e = 1; e <= entries[c]; e++) {
    names = ""
    count = split(flags[c, e], each, " ")
    for (i = 1; i <= count; i++) names = names (each[i] ~ /^--/ ? " -l " substr(each[i], 3) : " -s " substr(each[i], 2))
    if (count) print "complete -c ivarfit -n " condition names argument(c, e) " -d " quoted(text[c, e])
  }
}
