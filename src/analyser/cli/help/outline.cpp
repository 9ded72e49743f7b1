#include "cli/help/outline.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <CLI/App.hpp>
#include <algorithm>
#include <functional>
#include <map>

#include "cli/output.h"
#include "support/error.h"

namespace ivarfit::cli {
namespace {

constexpr const char* choices_validator = "choices";

std::string choices_of(const CLI::Option& option) {
  // CLI11 can be asked for a validator only by throwing, and not through a constant option.
  try {
    return const_cast<CLI::Option&>(option).get_validator(choices_validator)->active(true).get_description();
  } catch (const CLI::OptionNotFound&) {
    return {};
  }
}

OptionOutline::Completion completion_of(const OptionOutline& option) {
  using enum OptionOutline::Completion;
  if (!option.choices.empty()) return choice;
  if (llvm::is_contained({"FOLDER", "BUILD-DIR"}, option.value)) return folder;
  return llvm::is_contained({"FILE", "PATH", "INPUT", "OLD", "NEW", "CLANG-ARG"}, option.value) ? file : none;
}

OptionOutline option_outline(const CLI::Option& option) {
  OptionOutline outline{.group = option.get_group(),
                        .description = option.get_description(),
                        .repeats = option.get_expected_max() > 1,
                        .choices = choices_of(option)};
  for (const std::string& name : option.get_snames()) outline.flags.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) outline.flags.push_back("--" + name);
  if (outline.flags.empty()) {
    outline.value = option.get_single_name();
  } else if (option.get_items_expected_max() > 0) {
    // The names of its validators follow a colon.
    outline.value = llvm::StringRef(option.get_type_name()).split(':').first;
  }
  outline.completion = completion_of(outline);
  return outline;
}

}  // namespace

CLI::Option* with_choices(CLI::Option* option, const std::string& words) {
  // One that is not active checks nothing, and does not show in --help.
  return option->check(CLI::Validator(words).name(choices_validator).active(false));
}

CommandOutline outline_of(const CLI::App& parser) {
  CommandOutline outline{parser.get_name(), parser.get_description(),
                         fmt::format("ivarfit {} [OPTIONS]", parser.get_name()), parser.get_footer()};
  for (const CLI::Option* option : parser.get_options(std::not_fn(&CLI::Option::nonpositional))) {
    const OptionOutline& positional = outline.options.emplace_back(option_outline(*option));
    const std::string words = positional.value + (positional.repeats ? "..." : "");
    outline.usage += option->get_required() ? " " + words : " [" + words + "]";
  }
  for (const std::string& group : parser.get_groups()) {
    for (const CLI::Option* option : parser.get_options(&CLI::Option::nonpositional)) {
      if (!group.empty() && option->get_group() == group) outline.options.push_back(option_outline(*option));
    }
  }
  for (const CLI::App* command : parser.get_subcommands({})) outline.commands.push_back(outline_of(*command));
  return outline;
}

void add_help_file_option(CLI::App& parser) {
  const auto write = [&parser](const std::vector<std::string>& format_and_path) {
    const std::map<std::string, std::string (*)(const CommandOutline&)> writers{
        {"man", man_page}, {"bash", bash_completion}, {"zsh", zsh_completion}, {"fish", fish_completion}};
    const auto writer = writers.find(format_and_path.front());
    if (writer == writers.end()) throw Error("--help-file writes man, bash, zsh or fish");
    write_output({.path = format_and_path.back()},
                 [&](llvm::raw_ostream& out, report::Writer&) { out << writer->second(outline_of(parser)); });
    throw CLI::Success();
  };
  parser.add_option_function<std::vector<std::string>>("--help-file", write)->expected(2)->group("");
}

}  // namespace ivarfit::cli
