#pragma once

#include <functional>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace ivarfit::cli {

inline constexpr int exit_success = 0;
/// `diff` found growth, or `advise --strict` a saving.
inline constexpr int exit_finding = 1;
/// A wrong call, or an input that could not be read.
inline constexpr int exit_error = 2;

struct Command {
  CLI::App* parser;
  /// Called once the command line is parsed. Returns the exit status.
  std::function<int()> run;
  /// In place of `run`, for a command whose words are mostly Clang's. The parser then only gives its help.
  std::function<int(const std::vector<std::string>&)> run_words;
  /// Where the words after `--` go, for a command to which they mean something else than those before.
  std::vector<std::string>* after_dashes = nullptr;
};

Command add_show(CLI::App& app);

Command add_list(CLI::App& app);
Command add_advise(CLI::App& app);
Command add_diff(CLI::App& app);
Command add_init(CLI::App& app);

Command add_probe(CLI::App& app);

Command add_malloc_size(CLI::App& app);

Command add_sizeof(CLI::App& app);

Command add_decode(CLI::App& app);

Command add_run(CLI::App& app);

Command add_cc(CLI::App& app);

}  // namespace ivarfit::cli
