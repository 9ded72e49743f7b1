#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <utility>

#include "cli/help/outline.h"

namespace ivarfit::cli {
namespace {

constexpr std::string_view man_template = R"(.TH IVARFIT 1 "" "ivarfit {version}" "User Commands"
.nh
.ad l
.SH NAME
ivarfit \- {summary}
.SH SYNOPSIS
.nf
{usages}.fi
.SH DESCRIPTION
ivarfit reads source or Mach-O binaries, and gives each type's layout, its size, and the block that
malloc returns for it. It needs no Mac, SDK or device.
.SH OPTIONS
{options}.SH COMMANDS
{commands}.SH EXIT STATUS
.TP
0
Success.
.TP
1
.B diff
found growth, or
.B advise \-\-strict
a saving.
.TP
2
A wrong call, or an input that could not be read.
.PP
.B run
exits with the program's status, and
.B cc
with Clang's.
.SH FILES
.TP
.I .ivarfit.yml
Settings for a project.
)";

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char character : text) {
    switch (character) {
      case '\\': escaped += "\\e"; break;
      case '-': escaped += "\\-"; break;
      case '`': escaped += "\\(ga"; break;
      case '\'': escaped += "\\(aq"; break;
      case '\n': escaped += "\n\\&"; break;
      default: escaped += character;
    }
  }
  return escaped;
}

std::string man_entry(const OptionOutline& option) {
  const std::string flags = llvm::join(option.flags, ", ");
  return fmt::format(".TP\n{}\\fI{}\\fR{}\n{}\n", flags.empty() ? "" : "\\fB" + roff(flags) + "\\fR ",
                     roff(option.value), option.repeats ? " ..." : "", roff(option.description));
}

std::vector<OptionOutline> options_in(const CommandOutline& command, const std::string& group) {
  std::vector<OptionOutline> options = command.options;
  std::erase_if(options, [&](const OptionOutline& option) {
    return option.group != group || llvm::is_contained(option.flags, "--help");
  });
  return options;
}

/// Most commands share some groups, so each is printed once.
std::string man_group(const CommandOutline& command, const std::string& group,
                      const CommandOutline& program) {
  const std::vector<OptionOutline> options = options_in(command, group);
  std::string text;
  if (group != "Options" && group != "OPTIONS") {
    const auto first = std::ranges::find_if(
        program.commands, [&](const CommandOutline& other) { return options_in(other, group) == options; });
    if (first->name != command.name)
      return fmt::format(".PP\n{}: as for \\fB{}\\fR.\n", group, roff(first->name));
    text = fmt::format(".PP\n{}:\n", group);
  }
  for (const OptionOutline& option : options) text += man_entry(option);
  return text;
}

std::string man_command(const CommandOutline& command, const CommandOutline& program) {
  std::string text = fmt::format(".SS {}\n{}.\n", roff(command.usage), roff(command.summary));
  std::string group;
  for (const OptionOutline& option : command.options) {
    if (std::exchange(group, option.group) != option.group) text += man_group(command, group, program);
  }
  return fmt::format("{}.PP\n.nf\n{}\n.fi\n", text, roff(command.footer));
}

}  // namespace

std::string man_page(const CommandOutline& program) {
  std::string summary = llvm::StringRef(program.summary).rtrim('.').str();
  summary.front() = llvm::toLower(summary.front());
  std::string usages;
  std::string options;
  std::string commands;
  for (const OptionOutline& option : program.options) options += man_entry(option);
  for (const CommandOutline& command : program.commands) {
    usages += roff(command.usage) + "\n";
    commands += man_command(command, program);
  }
  return fmt::format(man_template, fmt::arg("version", IVARFIT_VERSION), fmt::arg("summary", roff(summary)),
                     fmt::arg("usages", usages), fmt::arg("options", options),
                     fmt::arg("commands", commands));
}

}  // namespace ivarfit::cli
