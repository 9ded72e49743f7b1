# The man page, from parse.awk's tables.

BEGIN {
  print ".TH IVARFIT 1 \"\" \"" version "\" \"User Commands\""
  print ".nh\n.ad l"
  print ".SH NAME\nivarfit \\- " roff(tolower(substr(summary[0], 1, 1)) substr(summary[0], 2, length(summary[0]) - 2))
  print ".SH SYNOPSIS\n.nf"
  for (c = 1; c <= commands; c++) print roff(usage[c])
  print ".fi\n.SH DESCRIPTION"
  print "ivarfit reads source or Mach-O binaries, and gives each type's layout, its size, and the block that"
  print "malloc returns for it. It needs no Mac, SDK or device."
  print ".SH OPTIONS"
  for (e = 1; e <= entries[0]; e++) print_entry(0, e)
  print ".SH COMMANDS"
  for (c = 1; c <= commands; c++) print_command(c)
  print ".SH EXIT STATUS"
  print ".TP\n0\nSuccess."
  print ".TP\n1\n.B diff\nfound growth, or\n.B advise \\-\\-strict\na saving."
  print ".TP\n2\nA wrong call, or an input that could not be read."
  print ".PP\n.B run\nexits with the program's status, and\n.B cc\nwith Clang's."
  print ".SH FILES\n.TP\n.I .ivarfit.yml\nSettings for a project."
}

function roff(string) {
  gsub(/\\/, "\\e", string)
  gsub(/-/, "\\-", string)
  gsub(/`/, "\\(ga", string)
  gsub(/'/, "\\(aq", string)
  return "\\&" string
}

function print_entry(c, e,    names, unlisted) {
  names = flags[c, e]
  gsub(/ /, ", ", names)
  printf ".TP\n%s", names == "" ? "" : "\\fB" roff(names) "\\fR "
  print "\\fI" roff(value[c, e]) "\\fR" (repeats[c, e] ? " ..." : "")
  if (listed_words(text[c, e]) != choices[c, e]) unlisted = choices[c, e]
  gsub(/ /, ", ", unlisted)
  print roff((unlisted == "" ? "" : "One of " unlisted ". ") text[c, e])
}

# The last entry of the group that entry e begins.
function group_end(c, e) {
  while (e < entries[c] && group[c, e + 1] == group[c, e]) e++
  return e
}

function print_command(c,    e, last, i, content, count, lines) {
  print ".SS " roff(usage[c]) "\n" roff(summary[c]) "."
  for (e = 1; e <= entries[c]; e = last + 1) {
    last = group_end(c, e)
    content = ""
    for (i = e; i <= last; i++) content = content flags[c, i] value[c, i] text[c, i]
    if (group[c, e] !~ /^(Options|Positionals)$/) {
      # Most commands share these groups, so each is printed once.
      print ".PP\n" group[c, e] (content in first_user ? ": as for \\fB" roff(first_user[content]) "\\fR." : ":")
      if (content in first_user) continue
      first_user[content] = name[c]
    }
    for (i = e; i <= last; i++) if (flags[c, i] !~ /--help/) print_entry(c, i)
  }
  print ".PP\n.nf"
  count = split(trim(footer[c]), lines, "\n")
  for (i = 1; i <= count; i++) print roff(lines[i])
  print ".fi"
}
