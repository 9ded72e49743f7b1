#include "cli/input_options.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <CLI/App.hpp>

#include "cli/output.h"
#include "support/error.h"

namespace ivarfit::cli {

CLI::Option* add_repeated(CLI::App& command, const std::string& name, std::vector<std::string>& values,
                          const std::string& help) {
  return command.add_option(name, values, help)->allow_extra_args(false);
}

std::uint64_t parse_bytes(std::string_view text) {
  const llvm::Regex form("^(0x[0-9a-f]+|[0-9]+|[0-9]{1,3}([,_][0-9]{3})+) *(([kmg])(i?b)?|b|bytes?)?$",
                         llvm::Regex::IgnoreCase);
  const std::string lower = llvm::StringRef(text).trim().lower();
  llvm::SmallVector<llvm::StringRef> parts;
  if (!form.match(lower, &parts))
    throw Error("'{}' is not a whole number of bytes, such as 40, 0x28 or 16K", text);

  std::string digits = parts[1].str();
  std::erase_if(digits, [](char character) { return character == ',' || character == '_'; });
  const std::size_t shift = parts[4].empty() ? 0 : 10 * (llvm::StringRef("kmg").find(parts[4]) + 1);
  std::uint64_t count = 0;
  if (llvm::StringRef(digits).getAsInteger(digits.starts_with("0x") ? 0 : 10, count) ||
      count > sizing::largest_request >> shift) {
    throw Error("{} bytes is more than any process can address", text);
  }
  return count << shift;
}

void check_allocator(Target target, sizing::Allocator allocator) {
  if (target.word_size() == 4 && allocator != sizing::Allocator::nano) {
    tell(fmt::format("no {} process has {}, which is for 64-bit only; these sizes are hypothetical",
                     name_of(target.arch), name_of(allocator)));
  }
}

void add_base(std::string_view assignment, InputOptions& options) {
  const auto [name, size] = llvm::StringRef(assignment).rsplit('=');
  if (name.trim().empty() || size.empty())
    throw Error("a base is CLASS=BYTES, such as UIView=480, not '{}'", assignment);
  const std::uint64_t count = parse_bytes(size);
  if (count < 4 || count > UINT32_MAX)
    throw Error("base {}: an instance has its isa at least, and is under 4 GiB", assignment);
  options.bases[name.trim().str()] = count;
}

void add_settings_options(CLI::App& command, InputOptions& options) {
  CLI::Option* config =
      command.add_option("--config", options.config, "The settings file (default: the nearest .ivarfit.yml)")
          ->type_name("FILE");
  command.add_flag("--no-config", options.no_config, "Read no settings file")->excludes(config);
}

void add_target_options(CLI::App& command, InputOptions& options) {
  const auto add = [&command](const std::string& name, const std::function<void(const std::string&)>& set,
                              const std::string& help) {
    command.add_option_function<std::string>(name, set, help)->type_name("NAME")->group("Target");
  };
  add(
      "--arch", [&options](const std::string& name) { options.target.arch = parse_arch(name); },
      "arm64 (default), arm64e, x86_64, arm64_32, armv7k, armv7 or i386");
  add(
      "--platform", [&options](const std::string& name) { options.target.platform = parse_platform(name); },
      "ios (default), macos, maccatalyst, tvos, watchos, visionos, or ios-simulator and its like");
  add(
      "--allocator", [&options](const std::string& name) { options.allocator = parse_allocator(name); },
      "nano (default), xzone (iOS 18.4+, macOS 26) or nano-on-xzone (iOS 18.0 to 18.3)");
}

void add_compiler_options(CLI::App& command, SourceOptions& options) {
  add_repeated(command, "-I", options.include_folders, "Look for headers here first")
      ->type_name("FOLDER")
      ->group("Source");
  add_repeated(command, "-D", options.defines, "Define a macro")->type_name("NAME[=VALUE]")->group("Source");
  add_repeated(command, "-U", options.undefines,
               "Confirm that a macro is not defined; 'PREFIX*' or '*' for many")
      ->type_name("NAME")
      ->group("Source");
  add_repeated(command, "--include", options.forced_includes, "Read this header before each file")
      ->type_name("FILE")
      ->group("Source");
  command
      .add_option_function<std::string>(
          "-x", [&options](const std::string& name) { options.language = parse_language(name); },
          "c, c++, objective-c or objective-c++ (default: by the file's name)")
      ->type_name("LANGUAGE")
      ->group("Source");
  command.add_option("--sdk", options.sdk, "Use this Apple SDK instead of the built-in prelude")
      ->type_name("PATH")
      ->group("Source");
}

void add_input_options(CLI::App& command, InputOptions& options) {
  add_repeated(command, "--exclude", options.excluded,
               "Skip these files and folders, such as Pods or '*Tests'")
      ->type_name("GLOB");
  add_settings_options(command, options);
  add_target_options(command, options);
  const auto add_bases = [&options](const std::vector<std::string>& assignments) {
    for (const std::string& assignment : assignments) add_base(assignment, options);
  };
  command.add_option_function<std::vector<std::string>>("--base", add_bases, "A superclass's unaligned size")
      ->allow_extra_args(false)
      ->type_name("CLASS=BYTES")
      ->group("Superclasses");
  add_repeated(command, "--with", options.with, "An input that is read only for its superclasses")
      ->type_name("PATH")
      ->group("Superclasses");
  add_compiler_options(command, options.source);
  command
      .add_option("-p", options.source.build_folder,
                  "Take each file's flags from compile_commands.json there")
      ->type_name("BUILD-DIR")
      ->group("Source");
  command.add_option("-j,--jobs", options.jobs, "Files to parse at once (default: one a core)")
      ->type_name("N")
      ->group("Source");
  command.add_option("--timeout", options.timeout_seconds, "Give up on a file after this long (default: 60)")
      ->type_name("SECONDS")
      ->group("Source");
}

}  // namespace ivarfit::cli
