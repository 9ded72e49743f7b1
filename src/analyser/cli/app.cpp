#include "cli/app.h"

#include <llvm/ADT/StringRef.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <new>
#include <string>
#include <vector>

#include "cli/commands.h"
#include "cli/help/outline.h"
#include "cli/output.h"
#include "driver/driver.h"
#include "support/error.h"
#include "support/wording.h"

namespace ivarfit::cli {
namespace {

std::vector<Command> add_commands(CLI::App& app) {
  std::vector<Command> commands;
  commands.push_back(add_show(app));
  commands.push_back(add_list(app));
  commands.push_back(add_advise(app));
  commands.push_back(add_diff(app));
  commands.push_back(add_init(app));

  commands.push_back(add_probe(app));
  commands.push_back(add_malloc_size(app));
  commands.push_back(add_sizeof(app));

  commands.push_back(add_decode(app));
  commands.push_back(add_run(app));
  commands.push_back(add_cc(app));
  return commands;
}

[[noreturn]] void refuse_word(const std::string& word, const CLI::App& parser) {
  const bool is_option = word.starts_with('-');
  std::vector<std::string> known;
  for (const CLI::App* command : parser.get_subcommands({})) known.push_back(command->get_name());
  if (!is_option && known.empty())
    throw Error("unexpected argument '{}'; see `ivarfit {} --help`", word, parser.get_name());
  for (const CLI::Option* option : parser.get_options()) {
    if (option->get_group().empty()) continue;
    for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
  }

  const llvm::StringRef typed = llvm::StringRef(word).split('=').first;
  const std::optional<std::string> meant = likely_meant(typed, known);
  const std::string help = parser.get_parent() != nullptr ? "ivarfit " + parser.get_name() : "ivarfit";
  throw Error("unknown {} '{}'; {}", is_option ? "option" : "command", typed.str(),
              meant ? fmt::format("did you mean {}?", *meant) : fmt::format("see `{} --help`", help));
}

int parse_and_run(int argc, char** argv) {
  CLI::App app("What each Swift, Objective-C or C type really costs in memory on Apple platforms.",
               "ivarfit");
  app.set_version_flag("--version", "ivarfit " IVARFIT_VERSION);
  add_help_file_option(app);
  app.require_subcommand(0, 1);
  const std::vector<Command> commands = add_commands(app);
  app.footer("Example:\n  ivarfit show Teacher.m\n\n`ivarfit COMMAND --help` describes one command.");
  for (const Command& command : commands) {
    if (argc < 2 || argv[1] != command.parser->get_name()) continue;
    const std::vector<std::string> words(argv + 2, argv + argc);
    if (command.run_words && (words.empty() || (words.front() != "-h" && words.front() != "--help")))
      return command.run_words(words);
    const auto dashes = std::ranges::find(words, "--");
    if (command.after_dashes == nullptr || dashes == words.end()) continue;
    command.after_dashes->assign(dashes + 1, words.end());
    argc -= static_cast<int>(words.end() - dashes);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    if (!app.remaining().empty()) refuse_word(app.remaining().front(), app);
    for (const CLI::App* parser : app.get_subcommands()) {
      if (!parser->remaining().empty()) refuse_word(parser->remaining().front(), *parser);
    }
    throw Error("{}", error.what());
  }
  for (const Command& command : commands) {
    if (command.parser->parsed()) return command.run();
  }
  throw Error("no command given; try `ivarfit show FILE`, or `ivarfit --help`");
}

}  // namespace

int run(int argc, char** argv) {
  driver::serve_as_worker({argv, static_cast<std::size_t>(argc)});
  int status = exit_error;
  try {
    if (const auto failure = failure_of([&] { status = parse_and_run(argc, argv); })) tell(*failure);
  } catch (const std::bad_alloc&) {
    tell("out of memory");
  }
  return status;
}

}  // namespace ivarfit::cli
