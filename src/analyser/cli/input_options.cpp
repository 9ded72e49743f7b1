#include "cli/input_options.h"

#include <fmt/ranges.h>

#include <CLI/App.hpp>

#include "cli/help/outline.h"
#include "cli/output.h"

namespace ivarfit::cli {

CLI::Option* add_repeated(CLI::App& command, const std::string& name, std::vector<std::string>& values,
                          const std::string& help) {
  return command.add_option(name, values, help)->allow_extra_args(false);
}

void check_allocator(Target target, sizing::Allocator allocator) {
  if (target.word_size() == 4 && allocator != sizing::Allocator::nano) {
    tell(fmt::format("no {} process has {}, which is for 64-bit only; these sizes are hypothetical",
                     name_of(target.arch), name_of(allocator)));
  }
}

void add_settings_options(CLI::App& command, InputOptions& options) {
  CLI::Option* config =
      command.add_option("--config", options.config, "The settings file (default: the nearest .ivarfit.yml)")
          ->type_name("FILE");
  command.add_flag("--no-config", options.no_config, "Read no settings file")->excludes(config);
}

void add_target_options(CLI::App& command, InputOptions& options) {
  const auto add = [&command](const std::string& name, const std::function<void(const std::string&)>& set,
                              const std::string& help, const auto& choices) {
    with_choices(command.add_option_function<std::string>(name, set, help),
                 fmt::format("{}", fmt::join(choices, " ")))
        ->type_name("NAME")
        ->group("Target");
  };
  add(
      "--arch", [&options](const std::string& name) { options.target.arch = parse_arch(name); },
      "arm64 (default), arm64e, x86_64, arm64_32, armv7k, armv7 or i386", arch_names);
  add(
      "--platform", [&options](const std::string& name) { options.target.platform = parse_platform(name); },
      "ios (default), macos, maccatalyst, tvos, watchos, visionos, or ios-simulator and its like",
      platform_names);
  add(
      "--allocator", [&options](const std::string& name) { options.allocator = parse_allocator(name); },
      "nano (default), xzone (iOS 18.4+, macOS 26) or nano-on-xzone (iOS 18.0 to 18.3)",
      std::array{"nano", "xzone", "nano-on-xzone"});
  command
      .add_option_function<std::string>(
          "--os-version",
          [&options](const std::string& number) { options.os_version = parse_os_version(number); },
          "The system's release, such as 26. It picks the allocator and the sizes of system types")
      ->type_name("N")
      ->group("Target");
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
  with_choices(command.add_option_function<std::string>(
                   "-x", [&options](const std::string& name) { options.language = parse_language(name); },
                   "c, c++, objective-c, objective-c++ or swift (default: by the file's name)"),
               "c c++ objective-c objective-c++ swift")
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
  command
      .add_option("--configuration", options.build.configuration,
                  "Use this build configuration of the project (default: Release)")
      ->type_name("NAME")
      ->group("Source");
  add_repeated(command, "--target", options.build.targets,
               "Only the types of this target, package target or pod")
      ->type_name("NAME")
      ->group("Source");
  add_compiler_options(command, options.source);
  command
      .add_option("-p", options.source.build_folder,
                  "Take each file's flags from compile_commands.json there")
      ->type_name("BUILD-DIR")
      ->group("Source");
  command.add_option("-j,--jobs", options.jobs, "Files to parse at once (default: one a core)")
      ->type_name("N")
      ->group("Source");
  command.add_flag("--no-cache", options.no_cache, "Parse every file, and keep nothing for the next run")
      ->group("Source");
  command.add_option("--timeout", options.timeout_seconds, "Give up on a file after this long (default: 60)")
      ->type_name("SECONDS")
      ->group("Source");
}

}  // namespace ivarfit::cli
