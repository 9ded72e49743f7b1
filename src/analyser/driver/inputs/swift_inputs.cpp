#include "driver/inputs/swift_inputs.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>
#include <utility>

#include "model/codes.h"
#include "project/source_files.h"
#include "source/text/exports.h"
#include "support/error.h"
#include "swift/describe/describe.h"
#include "swift/syntax/objc_names.h"
#include "swift/syntax/parser.h"
#include "swift/syntax/types.h"

namespace ivarfit::driver {
namespace {

/// From the flags in the comment at its top.
std::string module_stated_in(llvm::StringRef interface) {
  return interface.substr(0, 4096).split(" -module-name ").second.take_until(llvm::isSpace).str();
}

/// Adds what the project says to what the user did, who has the last word.
void add_project_settings(const project::FileBuild& file, swift::syntax::Build& build) {
  const project::SwiftSettings& settings = file.swift;
  build.target.platform = file.platform;
  build.defines.insert(build.defines.end(), settings.conditions.begin(), settings.conditions.end());
  if (!settings.language_version.empty())
    build.defines.push_back("SWIFT_VERSION=" + settings.language_version);
  if (!settings.lists_every_condition || std::ranges::count(build.undefines, "*") != 0) return;
  build.undefines.emplace_back("*");
  build.open_flags = settings.open_conditions;
}

/// The rest of the project has modules too, though the report does not say that it used them.
project::BuildMap builds_with_context(const SwiftFiles& inputs, const SwiftContext& context,
                                      const InputOptions& options, Target target) {
  std::set<std::string> files = context.sources;
  files.insert(inputs.files.begin(), inputs.files.end());
  return project::map_builds(std::vector(files.begin(), files.end()),
                             {.configuration = options.build.configuration, .platform = target.platform},
                             {target.arch, options.target.platform});
}

class SwiftParser {
 public:
  SwiftParser(const InputOptions& options, const project::BuildMap& builds, Report& report)
      : options_(options.source), builds_(builds), report_(report) {
    for (const auto& [path, build] : builds.files) modules_.insert(build->module);
  }

  void add_text(const std::string& path, std::string shown, std::string text, bool listed) {
    const bool is_interface = is_swift_interface(path);
    const project::FileBuild* const file = builds_.find(path);
    std::string module = is_interface ? module_stated_in(text) : file != nullptr ? file->module : "";
    swift::syntax::Build build{
        .target = report_.target,
        .defines = options_.defines,
        .undefines = options_.undefines,
        .has_module = [this](std::string_view name) { return modules_.contains(name); },
        .is_interface = is_interface};
    if (file != nullptr) add_project_settings(*file, build);
    const auto failure = failure_of([&] {
      sources_.files.push_back({swift::syntax::parse_file(path, std::move(text), build), shown, module,
                                file != nullptr ? file->target : "", listed, is_interface});
    });
    if (failure && listed) report_.problems.push_back(unreadable(shown, *failure));
    modules_.insert(module);
  }

  void add_file(const std::string& path, bool listed) {
    if (!seen_.insert(path).second || builds_.unneeded_files.contains(path)) return;
    const auto failure = failure_of([&] { add_text(path, display_path(path), load(path), listed); });
    if (failure && listed) report_.problems.push_back({codes::unreadable_input, *failure});
  }

  /// One that cannot be read is for the reader of C to report.
  void add_header(const std::string& path) {
    std::ignore = failure_of([&] {
      std::ranges::move(source::exports_of(load(path), path), std::back_inserter(sources_.c_exports));
    });
  }

  /// Those that the files import, and those that these export.
  void add_sdk_interfaces() {
    // NOLINTNEXTLINE(modernize-loop-convert): the files grow as it goes.
    for (std::size_t next = 0; next < sources_.files.size(); ++next) {
      const bool only_exported = sources_.files[next].is_interface;
      for (const swift::syntax::Import& import : std::vector(sources_.files[next].syntax.imports)) {
        if ((only_exported && !import.is_exported) || !modules_.insert(import.module).second) continue;
        if (const auto interface = find_sdk_interface(options_.sdk, import.module, report_.target))
          add_file(*interface, false);
      }
    }
  }

  swift::source::Sources take() { return std::move(sources_); }

 private:
  [[nodiscard]] std::string load(const std::string& path) const {
    const auto edited = options_.edited_files.find(path);
    return edited == options_.edited_files.end() ? load_swift(path) : edited->second;
  }

  const SourceOptions& options_;
  const project::BuildMap& builds_;
  Report& report_;
  swift::source::Sources sources_;
  llvm::StringSet<> seen_;
  llvm::StringSet<> modules_;
};

}  // namespace

swift::source::Sources parse_swift(const SwiftFiles& inputs, const InputOptions& options,
                                   const project::BuildMap& builds, Report& report) {
  if (inputs.empty()) return {};
  std::vector<std::string> libraries = options.with;
  libraries.insert(libraries.end(), options.source.include_folders.begin(),
                   options.source.include_folders.end());
  libraries.insert(libraries.end(), options.source.forced_includes.begin(),
                   options.source.forced_includes.end());
  const SwiftContext context = find_swift_context(inputs.named, libraries, report.target);
  project::BuildMap all = builds;
  if (!std::ranges::includes(inputs.files, context.sources))
    all.files.merge(builds_with_context(inputs, context, options, report.target).files);
  SwiftParser parser(options, all, report);
  // First, so that canImport() knows their modules.
  for (const std::string& path : context.interfaces) parser.add_file(path, inputs.files.contains(path));
  if (inputs.snippet) parser.add_text("", "<stdin>", *inputs.snippet, true);
  for (const std::string& path : inputs.files) parser.add_file(path, true);
  for (const std::string& path : context.sources) parser.add_file(path, false);
  for (const std::string& path : context.headers) parser.add_header(path);
  if (!options.source.sdk.empty()) parser.add_sdk_interfaces();
  return parser.take();
}

InputOptions options_for_c(InputOptions options, const swift::source::Sources& sources) {
  std::vector<const swift::syntax::File*> files;
  for (const swift::source::SourceFile& file : sources.files) {
    if (!file.is_interface) files.push_back(&file.syntax);
  }
  options.source.swift_exports = swift::syntax::objc_exports(files);
  if (options.source.language == Language::swift) options.source.language.reset();
  return options;
}

Type measure_swift(const std::string& subject, Target target, const SourceOptions& options) {
  swift::Universe universe;
  Report report{.target = target};
  const swift::syntax::Build build{
      .target = target, .defines = options.defines, .undefines = options.undefines};
  Type type = swift::describe_type(universe, swift::source::declare_subject(subject, build, universe, report),
                                   target);
  const auto unknown = std::ranges::find(type.doubts, Certainty::unknown, &Doubt::level);
  if (unknown != type.doubts.end()) throw Error("the size is not known: {}", unknown->reason);
  if (swift::syntax::parse_type(subject)) type.name = subject;
  return type;
}

}  // namespace ivarfit::driver
