#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>

#include <CLI/App.hpp>
#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "cli/commands.h"
#include "cli/help/outline.h"
#include "cli/launch/build.h"
#include "cli/launch/child_process.h"
#include "cli/output.h"
#include "model/target.h"
#include "project/source_files.h"
#include "support/error.h"
#include "support/files.h"

namespace ivarfit::cli {
namespace {

struct RunCall {
  /// The user's -fno-objc-arc comes later, and so wins.
  std::vector<std::string> for_clang{"-fobjc-arc"};
  std::vector<std::string> for_program;
  std::string program_name;
  bool trace = false;
  std::optional<std::string> heap_file;
  std::optional<sizing::Allocator> allocator;
};

using WordIterator = std::vector<std::string>::const_iterator;

/// The value of `--name VALUE` or `--name=VALUE`, if that is what `word` begins.
std::optional<std::string> take_option_value(const std::string& name, WordIterator& word, WordIterator end) {
  if (*word != name && !word->starts_with(name + "=")) return std::nullopt;
  std::string value;
  if (*word != name) {
    value = word->substr(name.size() + 1);
  } else if (word + 1 != end) {
    value = *++word;
  }
  if (value.empty()) throw Error("{} needs a value; see `ivarfit run --help`", name);
  return value;
}

void add_clang_word(RunCall& call, const std::string& word) {
  constexpr std::array makes_no_program{"-c", "-S", "-E", "-shared", "-fsyntax-only", "-o"};
  if (std::ranges::count(makes_no_program, word) != 0) {
    throw Error("run makes a temporary program, so it takes no {}; use `ivarfit cc`", word);
  }
  const bool names_language =
      std::ranges::any_of(call.for_clang, [](const auto& flag) { return flag.starts_with("-x"); });
  if (word == "-" && !names_language) {
    call.for_clang.insert(call.for_clang.end(), {"-xobjective-c", word, "-xnone"});
  } else {
    call.for_clang.push_back(word);
  }
  if (call.program_name.empty() && !word.starts_with('-') && is_source(word)) {
    call.program_name = std::filesystem::path(word).stem().string();
  }
}

bool is_supplied_framework(std::string_view name) {
  constexpr std::array<std::string_view, 5> supplied{"UIKit", "AppKit", "Cocoa", "CoreFoundation",
                                                     "CoreGraphics"};
  return std::ranges::count(supplied, name) != 0;
}

RunCall read_run_call(const std::vector<std::string>& words) {
  RunCall call;
  const auto separator = std::ranges::find(words, "--");
  if (separator != words.end()) call.for_program.assign(separator + 1, words.end());
  for (auto word = words.begin(); word != separator; ++word) {
    if (*word == "--trace") {
      call.trace = true;
    } else if (const auto file = take_option_value("--heap", word, separator)) {
      check_replaceable(*file);
      call.heap_file = file;
    } else if (const auto name = take_option_value("--allocator", word, separator)) {
      call.allocator = parse_allocator(*name);
    } else if (*word == "-framework" && word + 1 != separator && is_supplied_framework(word[1])) {
      ++word;
    } else {
      add_clang_word(call, *word);
    }
  }
  const auto is_flag = [](const std::string& word) { return word.size() > 1 && word.starts_with('-'); };
  if (std::ranges::all_of(call.for_clang, is_flag))
    throw Error("run needs a source file; see `ivarfit run --help`");
  // Clang warns of a -x that no input follows.
  const auto reset = std::ranges::find(call.for_clang, "-xnone");
  if (reset != call.for_clang.end() && std::all_of(reset, call.for_clang.end(), is_flag))
    call.for_clang.erase(reset);
  if (call.program_name.empty()) call.program_name = "program";
  return call;
}

void set_up_runtime(const RunCall& call) {
  if (call.trace) setenv("IVARFIT_TRACE", "1", 1);
  if (call.allocator) setenv("IVARFIT_ALLOCATOR", std::string(name_of(*call.allocator)).c_str(), 1);
  if (call.heap_file) {
    // Better to learn this now than when the program has finished.
    if (!std::ofstream(*call.heap_file))
      throw Error("cannot write {}: {}", *call.heap_file, std::strerror(errno));
    setenv("IVARFIT_HEAP", call.heap_file->c_str(), 1);
  }
}

int compile_and_run(const std::vector<std::string>& words) {
  RunCall call = read_run_call(words);
  // Read before there is a folder to leave behind, since the user may interrupt this.
  const bool reads_input = std::ranges::count(call.for_clang, "-") != 0;
  const std::string input = reads_input ? read_bytes("-", largest_source_file, "a source file") : "";

  llvm::SmallString<128> folder;
  if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("ivarfit", folder)) {
    throw Error("cannot make a temporary folder: {}", error.message());
  }
  const auto clean_up =
      llvm::make_scope_exit([&folder] { std::ignore = llvm::sys::fs::remove_directories(folder); });
  const std::string program = (folder + "/" + call.program_name).str();

  if (const int status = build_program(call.for_clang, input, program); status != exit_success) return status;
  if (!llvm::sys::fs::exists(program))
    throw Error("with those flags Clang makes no program; use `ivarfit cc`");
  set_up_runtime(call);
  call.for_program.insert(call.for_program.begin(), program);
  const int status = run_child(call.for_program);
  // Posts that read the private structures of Apple's runtime end so.
  if (status == 128 + SIGSEGV || status == 128 + SIGBUS || status == 128 + SIGABRT)
    tell(pointer_to_show("FILE"));
  return status;
}

}  // namespace

Command add_run(CLI::App& app) {
  CLI::App* command = app.add_subcommand("run", "Compile Objective-C and run it on the object runtime");
  // These are for the help alone: Clang's flags would not survive an option parser.
  command->add_option("FILE", "Sources, and any flags for Clang; then -- and the program's arguments")
      ->expected(1, -1)
      ->type_name("");
  command->add_flag("--trace")->description("Print the steps of each object's allocation");
  command->add_option("--heap")
      ->description("Write the objects that are live at exit, by class")
      ->type_name("FILE");
  with_choices(command->add_option("--allocator"), "nano xzone nano-on-xzone")
      ->description("The size rule: nano (the default), xzone or nano-on-xzone")
      ->type_name("NAME");
  command->footer(
      "ARC is on unless you pass -fno-objc-arc. The exit status is the program's.\n"
      "A fragment, or a file from an app's template, is completed first, and run says how.\n\n"
      "Example:\n  ivarfit run --trace objects.m -O2 -- first-argument");
  return {.parser = command, .run_words = compile_and_run};
}

}  // namespace ivarfit::cli
