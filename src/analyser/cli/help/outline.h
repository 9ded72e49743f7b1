#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/commands.h"

// What the parser knows of the command line, for the man page and the shells' completions.
namespace ivarfit::cli {

/// Gives the values that an option's completion offers. The option's own parser still checks them.
CLI::Option* with_choices(CLI::Option* option, const std::string& words);

struct OptionOutline {
  enum class Completion : std::uint8_t { none, choice, file, folder };

  /// "-o" and "--output". A positional has none.
  std::vector<std::string> flags;
  /// "FILE". A switch has none.
  std::string value;
  std::string group;
  std::string description;
  bool repeats = false;
  Completion completion = Completion::none;
  /// With a space between each two.
  std::string choices;

  bool operator==(const OptionOutline&) const = default;
};

struct CommandOutline {
  std::string name;
  std::string summary;
  std::string usage;
  std::string footer;
  /// Positionals first, and then group by group.
  std::vector<OptionOutline> options;
  std::vector<CommandOutline> commands;
};

CommandOutline outline_of(const CLI::App& parser);

std::string man_page(const CommandOutline& program);
std::string bash_completion(const CommandOutline& program);
std::string zsh_completion(const CommandOutline& program);
std::string fish_completion(const CommandOutline& program);

/// Adds the hidden option --help-file, with which the build writes those four.
void add_help_file_option(CLI::App& parser);

}  // namespace ivarfit::cli
