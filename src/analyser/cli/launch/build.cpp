#include "cli/launch/build.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <fstream>

#include "cli/launch/child_process.h"
#include "cli/launch/compiler.h"
#include "cli/output.h"
#include "cli/snippet/completion.h"
#include "project/source_files.h"
#include "support/error.h"
#include "support/files.h"

namespace ivarfit::cli {
namespace {

/// What Clang gives for a program that does not compile.
constexpr int exit_not_built = 1;

void write_temporary(const std::filesystem::path& path, std::string_view text) {
  std::error_code ignored;
  create_directories(path.parent_path(), ignored);
  if (!(std::ofstream(path, std::ios::binary) << text).flush()) throw Error("cannot write {}", path.string());
}

std::vector<std::filesystem::path> include_folders_in(const std::vector<std::string>& arguments) {
  std::vector<std::filesystem::path> folders;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    for (const std::string_view flag : {"-I", "-iquote", "-isystem", "-idirafter"}) {
      if (!arguments[index].starts_with(flag)) continue;
      const bool is_separate = arguments[index] == flag && index + 1 < arguments.size();
      folders.emplace_back(is_separate ? arguments[index + 1] : arguments[index].substr(flag.size()));
    }
  }
  return folders;
}

class Build {
 public:
  Build(const std::vector<std::string>& arguments, const std::string& input,
        const std::filesystem::path& program)
      : arguments_(arguments),
        program_(program),
        folder_(program.parent_path() / ".build"),
        sources_(include_folders_in(arguments)) {
    write_temporary(messages_path(), "");
    for (std::size_t index = 0; index < arguments.size(); ++index) read_source(index, input);
  }

  int run() {
    fit_iphone_isa_mask();
    const int status = compile(arguments_, {.input = input_path_, .errors = messages_path()});
    if (status != exit_not_built) return with_first_messages(status);

    const snippet::Completion completion = snippet::complete(sources_);
    if (!completion.has_entry && has_only_sources()) {
      tell(fmt::format("there is no main(), and no statement to run; {}", pointer_to_show(first_source())));
      return exit_not_built;
    }
    if (completion.changes.empty()) return with_first_messages(status);
    std::ranges::for_each(completion.changes, tell);
    return pointing_to_show(compile(completed_arguments(completion), {}));
  }

 private:
  [[nodiscard]] std::string messages_path() const { return folder_ / "messages"; }

  void read_source(std::size_t index, const std::string& input) {
    const std::string& word = arguments_[index];
    std::string text;
    const auto read = [&] { text = read_bytes(word, largest_source_file, "a source file"); };
    if (word == "-") {
      text = input;
      input_path_ = folder_ / "input";
      write_temporary(input_path_, text);
    } else if (is_header(word) || !language_of(word) || !llvm::sys::fs::is_regular_file(word) ||
               failure_of(read)) {
      // Clang reports a file that cannot be read.
      return;
    }
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    sources_.add_source(word == "-" ? "<stdin>" : word, std::move(text));
    source_positions_.push_back(index);
  }

  /// Otherwise main() may be in an object file or a library.
  [[nodiscard]] bool has_only_sources() const {
    const auto is_other_input = [](const std::string& word) {
      return word.starts_with("-l") ||
             (!word.starts_with('-') && !language_of(word) && !llvm::sys::fs::is_directory(word));
    };
    return !source_positions_.empty() && std::ranges::none_of(arguments_, is_other_input) &&
           std::ranges::count_if(arguments_, [](const std::string& word) {
             return word == "-" || language_of(word);
           }) == std::ssize(source_positions_);
  }

  [[nodiscard]] std::string first_source() const {
    return source_positions_.empty() || arguments_[source_positions_.front()] == "-"
               ? "FILE"
               : arguments_[source_positions_.front()];
  }

  /// That mask keeps 36 bits of a class's address, and Linux loads position-independent code above them.
  void fit_iphone_isa_mask() {
    const auto has_number = [this](std::uint64_t wanted) {
      return sources_.any_file([wanted](const snippet::File& file) {
        return std::ranges::any_of(file.words, [wanted](const source::Word& word) {
          std::uint64_t value = 0;
          return !llvm::StringRef(word.text).rtrim("uUlL").getAsInteger(0, value) && value == wanted;
        });
      });
    };
    if (!has_number(0xffffffff8) || has_number(0x7ffffffffff8) || has_number(0x7ffffffffffff8)) return;
    arguments_.emplace_back("-no-pie");
    tell(
        "note: the iPhone's isa mask, 0xffffffff8, fits this program's own classes here, but not NSObject or "
        "Foundation's; objc_debug_isa_class_mask fits all");
  }

  [[nodiscard]] std::vector<std::string> completed_arguments(const snippet::Completion& completion) const {
    std::vector<std::string> arguments = arguments_;
    for (std::size_t index = 0; index < source_positions_.size(); ++index) {
      std::string& word = arguments[source_positions_[index]];
      word =
          folder_ / std::to_string(index) / std::filesystem::path(word == "-" ? "input.m" : word).filename();
      write_temporary(word, completion.texts[index]);
    }
    // The copies no longer stand beside their headers.
    std::vector<std::string> own_folders;
    for (const snippet::File& file : sources_.sources())
      own_folders.insert(own_folders.end(), {"-iquote", file.folder()});
    arguments.insert(arguments.begin(), own_folders.begin(), own_folders.end());
    if (completion.is_app) {
      const std::filesystem::path app = runtime_folder() / "app";
      arguments.insert(arguments.end(), {"-isystem", app / "include", "-Xlinker", app / "libivarfit_app.a"});
    }
    return arguments;
  }

  [[nodiscard]] int compile(std::vector<std::string> arguments, const Redirections& redirections) const {
    if (llvm::sys::Process::StandardErrHasColors())
      arguments.insert(arguments.begin(), "-fcolor-diagnostics");
    std::vector<std::string> command = compiler_command(arguments);
    command.insert(command.end(), {"-o", program_});
    // An interrupted Clang leaves its object files behind, so they go where they will be removed.
    command.insert(command.begin(), {"/usr/bin/env", "TMPDIR=" + folder_.string()});
    return run_child(command, redirections);
  }

  [[nodiscard]] int with_first_messages(int status) const {
    llvm::errs() << read_start(messages_path(), largest_source_file);
    return pointing_to_show(status);
  }

  [[nodiscard]] bool counts_by_hand() const {
    const auto is_counting_message = [](const source::Word& word, const source::Word& next) {
      return source::is_one_of(word, {"retain", "release", "autorelease", "retainCount"}) && next == "]";
    };
    return sources_.any_file([&](const snippet::File& file) {
      return std::ranges::adjacent_find(file.words, is_counting_message) != file.words.end();
    });
  }

  [[nodiscard]] int pointing_to_show(int status) const {
    if (status != exit_not_built) return status;
    if (counts_by_hand() && std::ranges::count(arguments_, "-fno-objc-arc") == 0) {
      tell("it counts references by hand, which needs -fno-objc-arc");
    }
    tell("this program does not build here; " + pointer_to_show(first_source()));
    return status;
  }

  std::vector<std::string> arguments_;
  std::filesystem::path program_;
  std::filesystem::path folder_;
  snippet::Program sources_;
  /// Where each of those stands in the arguments.
  std::vector<std::size_t> source_positions_;
  /// A copy of standard input, if that is a source.
  std::string input_path_;
};

}  // namespace

std::string pointer_to_show(std::string_view file) {
  return fmt::format("`ivarfit show {}` gives the sizes of its types without running it", file);
}

int build_program(const std::vector<std::string>& arguments, const std::string& input,
                  const std::filesystem::path& program) {
  const auto swift = std::ranges::find_if(
      arguments, [](const std::string& word) { return word.ends_with(".swift") && !word.starts_with('-'); });
  if (swift == arguments.end()) return Build(arguments, input, program).run();
  tell("the runtime does not run Swift; " + pointer_to_show(*swift));
  return exit_not_built;
}

}  // namespace ivarfit::cli
