# Completion for zsh, from parse.awk's tables.

BEGIN {
  print "#compdef ivarfit"
  print "# Completion for " version ", written from its --help."
  print "if ((CURRENT == 2)); then"
  print "  local -a described=("
  for (c = 1; c <= commands; c++) print "    " quoted(name[c] ":" summary[c])
  print "  )"
  print "  [[ $PREFIX == -* ]] || { _describe command described; return }"
  print_arguments(0)
  print "  return"
  print "fi"
  print "shift words"
  print "((CURRENT--))"
  print "case $words[1] in"
  for (c = 1; c <= commands; c++) {
    print name[c] ")"
    print_arguments(c)
    print "  ;;"
  }
  print "esac"
}

function action(c, e) {
  if (takes[c, e] == "choice") return "(" choices[c, e] ")"
  if (takes[c, e] == "folder") return "_files -/"
  return takes[c, e] == "file" ? "_files" : " "
}

function print_arguments(c,    e, star, argument, description, count, each, i, joint) {
  printf "  _arguments"
  for (e = 1; e <= entries[c]; e++) {
    star = repeats[c, e] ? "*" : ""
    argument = value[c, e] == "" ? "" : ":" value[c, e] ":" action(c, e)
    description = text[c, e]
    gsub(/\]/, "\\]", description)
    count = split(flags[c, e], each, " ")
    if (!count) printf " \\\n    %s", quoted(star argument)
    for (i = 1; i <= count; i++) {
      joint = argument == "" ? "" : each[i] ~ /^--/ ? "=" : "+"
      printf " \\\n    %s", quoted(star each[i] joint "[" description "]" argument)
    }
  }
  print ""
}
