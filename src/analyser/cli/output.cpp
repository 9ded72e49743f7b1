#include "cli/output.h"

#include <fmt/ranges.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

#include <CLI/CLI.hpp>
#include <array>
#include <filesystem>
#include <optional>
#include <tuple>

#include "binary/containers/binary.h"
#include "cli/help/outline.h"
#include "project/source_files.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace ivarfit::cli {
namespace {

constexpr std::array<std::string_view, 7> format_names{"text", "json",  "csv",  "markdown",
                                                       "html", "xcode", "sarif"};

bool wants_colour(const OutputOptions& options) {
  if (options.colour != "auto") return options.colour == "always";
  return options.path == "-" && llvm::sys::Process::StandardOutIsDisplayed() &&
         llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty() &&
         llvm::sys::Process::GetEnv("TERM") != "dumb";
}

/// An error left in the stream would abort the process when the stream is destroyed.
std::error_code take_error(llvm::raw_fd_ostream& out) {
  out.flush();
  const std::error_code error = out.error();
  out.clear_error();
  return error;
}

std::error_code write_in_place(const std::string& path, llvm::function_ref<void(llvm::raw_ostream&)> write) {
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  if (error) return error;
  out.SetBufferSize(1 << 16);
  write(out);
  return take_error(out);
}

std::error_code write_and_rename(const std::string& path,
                                 llvm::function_ref<void(llvm::raw_ostream&)> write) {
  // LLVM removes the temporary file on a signal, too.
  llvm::Expected<llvm::sys::fs::TempFile> temporary = llvm::sys::fs::TempFile::create(path + ".%%%%%%.tmp");
  if (!temporary) return llvm::errorToErrorCode(temporary.takeError());
  llvm::raw_fd_ostream out(temporary->FD, false);
  out.SetBufferSize(1 << 16);
  auto discard = llvm::make_scope_exit([&] {
    std::ignore = take_error(out);
    llvm::consumeError(temporary->discard());
  });
  write(out);
  if (const std::error_code error = take_error(out)) return error;
  discard.release();
  return llvm::errorToErrorCode(temporary->keep(path));
}

/// Passes text on with its control characters escaped, in a way that is also valid inside a JSON string.
class EscapingStream : public llvm::raw_ostream {
 public:
  explicit EscapingStream(llvm::raw_ostream& out) : out_(out) { SetBufferSize(1 << 16); }
  ~EscapingStream() override {
    flush();
    out_ << held_;
  }

 private:
  void write_impl(const char* data, std::size_t size) override {
    held_.append(data, size);
    // The first byte of a control character waits for its second.
    const std::size_t whole = held_.size() - (held_.ends_with('\xc2') ? 1 : 0);
    out_ << escape_controls(std::string_view(held_).substr(0, whole), "\n\t");
    held_.erase(0, whole);
  }

  [[nodiscard]] std::uint64_t current_pos() const override { return out_.tell(); }

  llvm::raw_ostream& out_;
  std::string held_;
};

/// Reading a project takes in files of these kinds, though none is named.
bool is_project_file(const std::string& path) {
  const std::filesystem::path name = std::filesystem::path(real_path(path)).filename();
  return llvm::is_contained({"compile_commands.json", ".ivarfit.yml", ".ivarfit.yaml", "Podfile",
                             "Podfile.lock", "Package.resolved"},
                            name) ||
         llvm::is_contained({".pbxproj", ".xcconfig", ".xcworkspacedata", ".podspec", ".modulemap", ".hmap",
                             ".rsp", ".resp"},
                            name.extension());
}

std::vector<std::string>& messages_so_far() {
  static std::vector<std::string> messages;
  return messages;
}

}  // namespace

void check_replaceable(const std::string& path) {
  const bool is_binary = llvm::sys::fs::is_regular_file(path) &&
                         binary::format_of(read_start(path, binary::signature_size)) != binary::Format::other;
  const std::string real = real_path(path);
  if (is_binary || is_source(path) || is_source(real) || real.ends_with(".swift"))
    throw Error("will not write a report over {}, which looks like {}", path,
                is_binary ? "a binary" : "source");
  if (is_project_file(path)) throw Error("will not write a report over {}, which describes a project", path);
}

void OutputOptions::spare(const std::string& input) const {
  namespace fs = llvm::sys::fs;
  fs::file_status written;
  fs::file_status read;
  if (path == "-" || fs::status(path, written) || !fs::is_regular_file(written)) return;
  const std::error_code error =
      input == "-" ? fs::status(fs::getStdinHandle(), read) : fs::status(input, read);
  if (!error && fs::equivalent(written, read))
    throw Error("will not write a report over {}, which this run reads", path);
}

void add_output_options(CLI::App& command, OutputOptions& options, std::initializer_list<Format> formats) {
  std::vector<std::string_view> names;
  for (const Format format : formats) names.push_back(format_names.at(static_cast<std::size_t>(format)));
  const auto choose = [&options, names, name = command.get_name()](const std::string& chosen) {
    if (std::ranges::count(names, chosen) == 0)
      throw Error("{} has no format '{}'; choose from {}", name, chosen, fmt::join(names, ", "));
    options.format = static_cast<Format>(std::ranges::find(format_names, chosen) - format_names.begin());
  };
  with_choices(command.add_option_function<std::string>("--format", choose,
                                                        fmt::format("One of {}", fmt::join(names, ", "))),
               fmt::format("{}", fmt::join(names, " ")))
      ->type_name("FORMAT")
      ->group("Output");
  const auto write_to = [&options, &command, choose](const std::string& path) {
    check_replaceable(path);
    options.path = path;
    const std::string extension = llvm::StringRef(path).rsplit('.').second.lower();
    const std::string implied = extension == "md" ? "markdown" : extension == "htm" ? "html" : extension;
    if (command.count("--format") == 0 && std::ranges::count(format_names, implied) != 0) choose(implied);
  };
  command
      .add_option_function<std::string>("-o,--output", write_to,
                                        "Write to a file, in the format that its name implies")
      ->type_name("FILE")
      ->group("Output");
  with_choices(command.add_option("--color", options.colour,
                                  "auto (default: on a terminal, unless NO_COLOR is set), always or never"),
               "auto always never")
      ->type_name("WHEN")
      ->check(CLI::IsMember({"auto", "always", "never"}))
      ->group("Output");
}

void write_output(const OutputOptions& options,
                  llvm::function_ref<void(llvm::raw_ostream&, report::Writer&)> write) {
  const auto write_to = [&](llvm::raw_ostream& out) {
    // Text escapes what it is given, since it adds colours; and a patch must hold the source as it is.
    std::optional<EscapingStream> escaping;
    llvm::raw_ostream& destination = options.format == Format::text ? out : escaping.emplace(out);
    report::Writer text(destination, wants_colour(options) && !escaping);
    write(destination, text);
  };
  // Renaming would replace a device, a pipe or a link instead of writing through it.
  std::error_code error;
  const auto existing = std::filesystem::symlink_status(options.path, error);
  const bool in_place = options.path == "-" || (exists(existing) && !is_regular_file(existing));
  error = in_place ? write_in_place(options.path, write_to) : write_and_rename(options.path, write_to);
  if (error)
    throw Error("cannot write {}: {}", options.path == "-" ? "the output" : options.path, error.message());
}

const std::vector<std::string>& told() { return messages_so_far(); }

void tell(std::string_view message) {
  messages_so_far().emplace_back(message);
  std::string line;
  llvm::raw_string_ostream out(line);
  report::Writer(out, false).line(fmt::format("ivarfit: {}", message));
  llvm::errs() << line;
}

}  // namespace ivarfit::cli
