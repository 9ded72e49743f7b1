#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>

#include "cli/help/outline.h"

namespace ivarfit::cli {
namespace {

using Completion = OptionOutline::Completion;

constexpr std::string_view heading =
    "# Completion for ivarfit " IVARFIT_VERSION ", written from its --help.\n";

constexpr std::string_view bash_template = R"sh({}_ivarfit() {{
  local word=$2 option=$3 words=
  # bash splits --name=value into three words.
  [[ $option == = ]] && option=${{COMP_WORDS[COMP_CWORD - 2]}}
  COMPREPLY=()
  if ((COMP_CWORD == 1)); then
    words={}
  else
    case "${{COMP_WORDS[1]}} $option" in
{}    esac
  fi
  # With no match, bash goes on to file names.
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _ivarfit ivarfit
)sh";

constexpr std::string_view zsh_template = R"sh(#compdef ivarfit
{}if ((CURRENT == 2)); then
  local -a described=(
{}  )
  [[ $PREFIX == -* ]] || {{ _describe command described; return }}
{}  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh";

std::string replace_each(llvm::StringRef text, llvm::StringRef from, llvm::StringRef to) {
  return llvm::join(llvm::split(text, from), to);
}

/// As one word of sh or zsh, and of fish too unless it holds a backslash.
std::string shell_word(llvm::StringRef text) { return "'" + replace_each(text, "'", R"('"'"')") + "'"; }

std::string all_flags(const CommandOutline& command) {
  std::vector<std::string> flags;
  for (const OptionOutline& option : command.options)
    flags.insert(flags.end(), option.flags.begin(), option.flags.end());
  return llvm::join(flags, " ");
}

std::string zsh_action(const OptionOutline& option) {
  switch (option.completion) {
    case Completion::choice: return "(" + option.choices + ")";
    case Completion::folder: return "_files -/";
    case Completion::file: return "_files";
    case Completion::none: break;
  }
  return " ";
}

std::string zsh_arguments(const CommandOutline& command) {
  std::vector<std::string> words{"  _arguments"};
  for (const OptionOutline& option : command.options) {
    const std::string star = option.repeats ? "*" : "";
    const std::string argument = option.value.empty() ? "" : ":" + option.value + ":" + zsh_action(option);
    if (option.flags.empty()) words.push_back(shell_word(star + argument));
    for (const std::string& flag : option.flags) {
      const std::string_view joint = flag.starts_with("--") ? "=" : "+";
      words.push_back(shell_word(fmt::format("{}{}{}[{}]{}", star, flag, argument.empty() ? "" : joint,
                                             replace_each(option.description, "]", "\\]"), argument)));
    }
  }
  return llvm::join(words, " \\\n    ") + "\n";
}

std::string fish_argument(const OptionOutline& option) {
  switch (option.completion) {
    case Completion::choice: return " -x -a " + shell_word(option.choices);
    case Completion::folder: return " -x -a '(__fish_complete_directories)'";
    case Completion::file: return " -r";
    case Completion::none: break;
  }
  return option.value.empty() ? "" : " -x";
}

std::string fish_options(const CommandOutline& command, std::string_view condition) {
  std::string text;
  for (const OptionOutline& option : command.options) {
    std::string names;
    for (const std::string& flag : option.flags)
      names += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
    if (names.empty()) continue;
    text += fmt::format("complete -c ivarfit -n {}{}{} -d {}\n", condition, names, fish_argument(option),
                        shell_word(option.description));
  }
  return text;
}

}  // namespace

std::string bash_completion(const CommandOutline& program) {
  std::string names;
  std::string cases;
  for (const CommandOutline& command : program.commands) {
    names += command.name + " ";
    for (const OptionOutline& option : command.options) {
      if (option.completion != Completion::choice) continue;
      for (const std::string& flag : option.flags)
        cases += fmt::format("      '{} {}') words={} ;;\n", command.name, flag, shell_word(option.choices));
    }
    cases +=
        fmt::format("      '{} '*) [[ $word == -* ]] && words='{}' ;;\n", command.name, all_flags(command));
  }
  return fmt::format(bash_template, heading, shell_word(names + all_flags(program)), cases);
}

std::string zsh_completion(const CommandOutline& program) {
  std::string described;
  std::string cases;
  for (const CommandOutline& command : program.commands) {
    described += fmt::format("    {}\n", shell_word(command.name + ":" + command.summary));
    cases += fmt::format("{})\n{}  ;;\n", command.name, zsh_arguments(command));
  }
  return fmt::format(zsh_template, heading, described, zsh_arguments(program), cases);
}

std::string fish_completion(const CommandOutline& program) {
  std::string text = std::string(heading) + fish_options(program, "__fish_use_subcommand");
  for (const CommandOutline& command : program.commands) {
    text += fmt::format("complete -c ivarfit -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                        shell_word(command.summary));
    text += fish_options(command, shell_word("__fish_seen_subcommand_from " + command.name));
  }
  return text;
}

}  // namespace ivarfit::cli
