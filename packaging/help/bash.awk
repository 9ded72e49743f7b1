# Completion for bash, from parse.awk's tables.

BEGIN {
  print "# Completion for " version ", written from its --help."
  print "_ivarfit() {"
  print "  local word=$2 option=$3 words="
  print "  # bash splits --name=value into three words."
  print "  [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}"
  print "  COMPREPLY=()"
  print "  if ((COMP_CWORD == 1)); then"
  for (c = 1; c <= commands; c++) names = names name[c] " "
  print "    words=" quoted(names all_flags(0))
  print "  else"
  print "    case \"${COMP_WORDS[1]} $option\" in"
  for (c = 1; c <= commands; c++) print_command(c)
  print "    esac"
  print "  fi"
  print "  # With no match, bash goes on to file names."
  print "  COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))"
  print "}"
  print "complete -o default -F _ivarfit ivarfit"
}

function all_flags(c,    e, list) {
  for (e = 1; e <= entries[c]; e++) list = list " " flags[c, e]
  return trim(list)
}

function print_command(c,    e, count, each, i) {
  for (e = 1; e <= entries[c]; e++) {
    count = takes[c, e] == "choice" ? split(flags[c, e], each, " ") : 0
    for (i = 1; i <= count; i++) print "      " quoted(name[c] " " each[i]) ") words=" quoted(choices[c, e]) " ;;"
  }
  print "      " quoted(name[c] " ") "*) [[ $word == -* ]] && words=" quoted(all_flags(c)) " ;;"
}
