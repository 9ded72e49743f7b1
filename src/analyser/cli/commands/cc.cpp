#include <CLI/App.hpp>

#include "cli/commands.h"
#include "cli/launch/child_process.h"
#include "cli/launch/compiler.h"
#include "support/error.h"

namespace ivarfit::cli {

Command add_cc(CLI::App& app) {
  CLI::App* command = app.add_subcommand("cc", "Clang, set up to compile and link for the object runtime");
  command->add_option("CLANG-ARG", "Files and flags, as for clang. ARC needs -fobjc-arc")
      ->expected(0, -1)
      ->type_name("");
  command->footer(
      "Examples:\n  ivarfit cc -fobjc-arc -shared Base.m -o libBase.so\n"
      "  ivarfit cc -fobjc-arc main.m ./libBase.so -o main");
  const auto compile = [](const std::vector<std::string>& words) {
    if (words.empty()) throw Error("cc needs files to compile or link; see `ivarfit cc --help`");
    // The runtime's libraries count as inputs, so Clang would go on to link them with no program.
    if (words == std::vector<std::string>{"-v"}) return run_child(compiler_command({"--version"}));
    return run_child(compiler_command(words));
  };
  return {.parser = command, .run_words = compile};
}

}  // namespace ivarfit::cli
