#include "source/reader.h"

#include <fmt/core.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "project/source_files.h"
#include "source/audit/audit.h"
#include "source/describe/harvest.h"
#include "source/frontend/forced_includes.h"
#include "source/frontend/thin_headers.h"
#include "source/recovery/recovery.h"

namespace ivarfit::source {
namespace {

/// Each parse gets past the names that stopped the last. Most files need one or two.
constexpr unsigned most_parses = 6;

NameSet unimplemented_classes(const Outline& outline) {
  NameSet names(outline.interfaces.begin(), outline.interfaces.end());
  for (const std::string_view name : outline.implementations) names.erase(std::string(name));
  // Their size is known.
  names.erase("NSObject");
  names.erase("NSProxy");
  return names;
}

/// A header's classes would each have a file of their own, where no superclass's private ivars are in sight.
/// Implementing subclasses first has the same effect.
std::string empty_implementations(const Outline& outline, NameSet classes, bool subclasses_first) {
  std::string text;
  for (const std::string_view name : outline.interfaces) {
    if (classes.erase(std::string(name)) != 0)
      text.insert(subclasses_first ? 0 : text.size(), fmt::format("@implementation {} @end\n", name));
  }
  return text;
}

/// As opposed to a doubt about the build's flags or files, which no further declaration would settle.
bool lacks_declarations(const Report& report) {
  const auto is_about_a_declaration = [](const Doubt& doubt) {
    return doubt.level == Certainty::unknown || doubt.code == codes::undeclared_name ||
           doubt.code == codes::undefined_macro;
  };
  return std::ranges::any_of(report.types, [&](const Type& type) {
    return std::ranges::any_of(type.doubts, is_about_a_declaration);
  });
}

std::set<std::string> all_headers_of(const Unit& unit, const Outline& outline) {
  std::vector<Include> includes = outline.includes;
  for (const std::string& header : unit.build.forced_includes) includes.push_back({header, true});
  return unit.reach(includes, unit.path);
}

/// Those that the file imports as its own: in quotes, or by its own name.
std::set<std::string> own_headers_of(const Unit& unit, const Outline& outline) {
  std::set<std::string> headers;
  for (const Include& include : outline.includes) {
    if (!include.quoted && llvm::sys::path::stem(include.name) != llvm::sys::path::stem(unit.path)) continue;
    if (const std::optional<std::string> header = unit.locate(include, unit.path))
      headers.insert(real_path(*header));
  }
  return headers;
}

std::string first_snippet_error_of(const Trace& trace) {
  const bool in_snippet = !trace.faults.empty() && trace.faults.front().where.file == snippet_path;
  return in_snippet ? trace.faults.front().message : "";
}

std::string first_error_of(const Trace& trace) {
  if (trace.faults.empty()) return {};
  return fmt::format("{}: {}", place_text(trace.faults.front().where), trace.faults.front().message);
}

}  // namespace

Reader::Reader(Target target, SourceOptions options, const std::vector<std::string>& inputs,
               std::set<std::string> files)
    : target_(target),
      files_(std::move(files)),
      project_(target.platform),
      builds_(std::move(options), target, files_),
      swift_header_(builds_.options().swift_exports, target) {
  for (const std::string& input : inputs) {
    project_.add_input(input);
    named_files_.insert(real_path(input));
  }
  project_.set_edited_files(builds_.options().edited_files);
  named_files_.emplace(snippet_path);
  files_.emplace(snippet_path);
  for (const std::string& folder : builds_.options().include_folders) project_.add_include_folder(folder);
  for (const std::string& folder : builds_.options().libraries) project_.add_library(folder);
}

const Prelude& Reader::prelude_for(const Unit& unit) {
  return preludes_.try_emplace({unit.language, unit.target.platform}, unit.language, unit.target)
      .first->second;
}

NameSet Reader::names_for_prelude(const Unit& unit, const Outline& outline,
                                  const std::set<std::string>& headers) {
  const Prelude& prelude = prelude_for(unit);
  const auto declared_in = [&](const Outline& text) {
    std::vector<std::string_view> names;
    std::ranges::copy_if(text.names, std::back_inserter(names), [&](std::string_view name) {
      return prelude.concerns(name) || swift_header_.declares(name);
    });
    return names;
  };
  std::vector<std::string_view> names = declared_in(outline);
  names.emplace_back("NSObject");
  for (const std::string& header : headers) {
    const auto [known, is_new] = prelude_names_.try_emplace({&prelude, header});
    const SourceText* text = is_new ? project_.header_text(header) : nullptr;
    if (text != nullptr) known->second = declared_in(text->outline);
    names.insert(names.end(), known->second.begin(), known->second.end());
  }
  for (const MacroSetting& macro : unit.build.macros)
    std::ranges::copy(declared_in(outline_of(macro.text)), std::back_inserter(names));
  std::erase_if(names, [&unit](std::string_view name) { return unit.lacks(name); });
  return {names.begin(), names.end()};
}

BuildSettings Reader::build_of(const std::string& path, Language language, const BuildSettings& of_project) {
  project_.note(Question::build, name_of(language), path);
  return builds_.settings_for(path, language, of_project);
}

Unit Reader::unit_for(const std::string& path, const SourceText& source, const BuildSettings& of_project) {
  const bool header = is_header(path);
  const std::optional<Language> by_name = header ? std::nullopt : language_of(path);
  const bool cxx = source.outline.has_cxx || language_of(path) == Language::cxx;
  const Language language = by_name.value_or(cxx ? Language::objcxx : Language::objc);
  Unit unit{.target = target_,
            .path = path,
            .main_path = header ? std::string(header_wrapper_path) : path,
            .main_text = header ? fmt::format("#import \"{}\"\n", path) : source.text,
            .build = build_of(path, language, of_project),
            .parse_bodies = source.outline.has_local_records,
            .project = &project_};
  unit.target.platform = unit.build.target.platform.value_or(target_.platform);
  unit.language = unit.build.language.value_or(language);
  find_forced_includes(unit);
  return unit;
}

FileResult Reader::read(Unit unit, const SourceText& source, const NameSet& assumed_classes) {
  if (is_objc(unit.language) && !assumed_classes.empty()) {
    unit.assumed_text = empty_implementations(source.outline, assumed_classes, is_header(unit.path));
    unit.main_text += fmt::format("\n\n#include \"{}\"\n", assumed_path);
  }
  if (const PrefixIndex* index = prefix_index_for(unit)) {
    Unit pruned = unit;
    const std::set<std::string> headers = index->prune(pruned, source.outline);
    FileResult result = parse_until_settled(std::move(pruned), source, headers);
    if (!lacks_declarations(result.report)) return result;
  }
  const std::set<std::string> headers = all_headers_of(unit, source.outline);
  return parse_until_settled(std::move(unit), source, headers);
}

const PrefixIndex* Reader::prefix_index_for(const Unit& unit) {
  const BuildSettings& build = unit.build;
  if (build.forced_includes.empty() || !is_objc(unit.language)) return nullptr;
  KeptIndex& kept = prefix_indexes_[{build.forced_includes, build.quote_folders, build.include_folders,
                                     &prelude_for(unit)}];
  if (!kept.index) {
    Witness* witness = project_.witness();
    if (witness != nullptr) witness->begin_shared();
    kept.index.emplace(unit);
    if (witness != nullptr) kept.questions = witness->end_shared();
  }
  project_.note(Question::shared, kept.questions);
  return kept.index->is_worth_using() ? &*kept.index : nullptr;
}

FileResult Reader::parse_until_settled(Unit unit, const SourceText& source,
                                       const std::set<std::string>& headers, const Inspector& inspector) {
  const std::string& path = unit.path;
  if (!unit.parse_all_bodies) thin_headers(unit, source.outline, headers);
  const std::set<std::string> own_headers =
      named_files_.contains(path) ? own_headers_of(unit, source.outline) : std::set<std::string>();
  const auto is_listed = [&](std::string_view file) {
    return files_.contains(std::string(file)) || own_headers.contains(std::string(file));
  };

  const bool has_sdk = !unit.build.sdk.empty();
  Recovery recovery(prelude_for(unit), swift_header_, unit.language,
                    has_sdk ? NameSet() : names_for_prelude(unit, source.outline, headers));
  FileResult result;
  bool corrected = false;
  bool again = true;
  for (unsigned round = 0; again && round < most_parses; ++round) {
    recovery.prepare(unit);
    parse(unit, [&](const Parse& parsed) {
      const Trace& trace = parsed.trace;
      const std::vector<Container> containers = find_containers(trace);
      result = {harvest(parsed, containers, is_listed), trace.files, first_error_of(trace),
                first_snippet_error_of(trace)};
      // The prelude may have had too little: an include was computed, or the SDK falls short.
      const bool doubts = lacks_declarations(result.report);
      corrected = recovery.correct(
          trace, !has_sdk || doubts ? names_for_prelude(unit, source.outline, trace.files) : NameSet());
      again = corrected || recovery.learn(parsed, containers, doubts);
      if (inspector && (!again || round + 1 == most_parses)) inspector(parsed);
    });
  }
  for (Type& type : result.report.types) {
    if (corrected)
      type.add_doubt({Certainty::assumed, codes::prelude_conflict,
                      "the file's declarations keep clashing with what stands in for missing ones",
                      "pass --sdk"});
  }
  return result;
}

FileResult Reader::read_file(const std::string& path, const BuildSettings& of_project) {
  const SourceText source(project_.load(path));
  // In a folder, an @interface with no @implementation beside it describes someone else's class.
  return read(unit_for(path, source, of_project), source,
              named_files_.contains(path) ? unimplemented_classes(source.outline) : NameSet());
}

void Reader::inspect(const std::string& path, const BuildSettings& of_project, const Inspector& inspector) {
  const SourceText source(project_.load(path));
  Unit unit = unit_for(path, source, of_project);
  unit.parse_all_bodies = true;
  const std::set<std::string> headers = all_headers_of(unit, source.outline);
  parse_until_settled(std::move(unit), source, headers, inspector);
}

FileResult Reader::read_header(const std::string& path, bool was_included, const NameSet& implemented,
                               const BuildSettings& of_project) {
  const SourceText source(project_.load(path));
  NameSet classes = unimplemented_classes(source.outline);
  for (const std::string& name : classes) project_.note(Question::implemented, name);
  std::erase_if(classes, [&](const std::string& name) { return implemented.contains(name); });
  const bool has_news =
      !was_included &&
      (source.outline.has_records || !source.outline.implementations.empty() || named_files_.contains(path));
  return classes.empty() && !has_news ? FileResult{{.target = target_}}
                                      : read(unit_for(path, source, of_project), source, classes);
}

FileResult Reader::read_snippet(std::string text) {
  // Code copied from a page or a chat often comes with its Markdown fences.
  for (std::size_t fence = text.find("```"); fence != std::string::npos; fence = text.find("```", fence))
    text.replace(fence, 3, "//");
  const SourceText source(std::move(text));
  Unit unit = unit_for(std::string(snippet_path), source, {});
  const Language language = unit.language;
  FileResult result = read(std::move(unit), source, unimplemented_classes(source.outline));
  for (Type& type : result.report.types) {
    if (!builds_.options().language && std::ranges::any_of(type.fields, [](const Field& field) {
          return field.size == 0 || (field.record && field.record->fields.empty());
        })) {
      type.notes.push_back(
          {codes::snippet_reading,
           fmt::format(
               "read as {}; an empty struct has 0 bytes in C and 1 in C++, so pass -x if that is wrong",
               name_of(language))});
    }
    if (type.as_class.superclass_file == snippet_path) {
      type.notes.push_back(
          {codes::snippet_reading,
           fmt::format("taken to be in one file with {}; in a file of its own it could not use that class's "
                       "private tail padding",
                       type.as_class.superclass)});
    }
  }
  result.report.notes.push_back(
      {codes::snippet_reading, fmt::format("the snippet was read as one {} file", name_of(language))});
  return result;
}

}  // namespace ivarfit::source
