#include "source/reader.h"

#include <fmt/core.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "project/source_files.h"
#include "source/audit/audit.h"
#include "source/describe/harvest.h"
#include "source/recovery/recovery.h"
#include "support/error.h"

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

bool has_doubts(const Report& report) {
  return std::ranges::any_of(report.types, [](const Type& type) {
    return type.doubts.size() > (type.as_class.interface_only ? 1 : 0);
  });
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
      options_(std::move(options)),
      files_(std::move(files)),
      project_(target.platform),
      swift_header_(std::exchange(options_.swift_exports, {}), target) {
  for (const std::string& input : inputs) {
    project_.add_input(input);
    named_files_.insert(real_path(input));
  }
  project_.set_edited_files(std::exchange(options_.edited_files, {}));
  named_files_.emplace(snippet_path);
  files_.emplace(snippet_path);
  if (!options_.build_folder.empty()) commands_.emplace(options_.build_folder);
  if (!options_.sdk.empty() && !llvm::sys::fs::is_directory(options_.sdk))
    throw Error("--sdk {}: no such folder", options_.sdk);
  if (!options_.sdk.empty()) options_.sdk = real_path(options_.sdk);
  for (std::string& folder : options_.include_folders) {
    folder = real_path(folder);
    project_.add_library(folder);
  }
  for (const std::string& folder : options_.libraries) project_.add_library(folder);
  for (const llvm::StringRef name : options_.undefines) {
    if (name.drop_back(name.ends_with("*") ? 1 : 0).find_first_of("*?[") != llvm::StringRef::npos)
      throw Error("-U {}: only a name's end may be left open, as in 'RCT_*'", name.str());
  }
  for (std::string& header : options_.forced_includes) {
    if (!llvm::sys::fs::exists(header)) throw Error("--include {}: no such file", header);
    header = real_path(header);
  }
}

const Prelude& Reader::prelude_for(Language language) {
  return preludes_.try_emplace(language, language, target_).first->second;
}

NameSet Reader::names_for_prelude(const Unit& unit, const Outline& outline,
                                  const std::set<std::string>& headers) {
  const Prelude& prelude = prelude_for(unit.language);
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
    const auto [known, is_new] = prelude_names_.try_emplace({unit.language, header});
    const SourceText* text = is_new ? project_.header_text(header) : nullptr;
    if (text != nullptr) known->second = declared_in(text->outline);
    names.insert(names.end(), known->second.begin(), known->second.end());
  }
  for (const std::string& definition : unit.options.defines) {
    std::ranges::copy(declared_in(outline_of(definition)), std::back_inserter(names));
  }
  return {names.begin(), names.end()};
}

Unit Reader::unit_for(const std::string& path, const SourceText& source) {
  const bool header = is_header(path);
  const std::optional<Language> by_name = header ? std::nullopt : language_of(path);
  const bool cxx = source.outline.has_cxx || language_of(path) == Language::cxx;
  Unit unit{.target = target_,
            .language = options_.language.value_or(by_name.value_or(cxx ? Language::objcxx : Language::objc)),
            .path = path,
            .main_path = header ? std::string(header_wrapper_path) : path,
            .main_text = header ? fmt::format("#import \"{}\"\n", path) : source.text,
            .options = options_,
            .parse_bodies = source.outline.has_local_records,
            .project = &project_};
  if (commands_) commands_->apply_to(unit);
  if (unit.options.forced_includes.empty() && !unit.flags_are_complete && path != snippet_path) {
    if (const std::optional<FoundHeader> prefix = project_.prefix_header(path)) {
      unit.options.forced_includes.push_back(prefix->path);
      if (!prefix->rival.empty()) unit.ambiguous_headers[prefix->path] = prefix->rival;
    }
  }
  return unit;
}

FileResult Reader::read(const std::string& path, const SourceText& source, const NameSet& assumed_classes,
                        const Inspector& inspector) {
  Unit unit = unit_for(path, source);
  unit.parse_all_bodies = static_cast<bool>(inspector);
  if (is_objc(unit.language) && !assumed_classes.empty()) {
    unit.assumed_text = empty_implementations(source.outline, assumed_classes, is_header(path));
    unit.main_text += fmt::format("\n\n#include \"{}\"\n", assumed_path);
  }
  std::vector<Include> includes = source.outline.includes;
  for (const std::string& header : unit.options.forced_includes) includes.push_back({header, true});

  const std::set<std::string> own_headers =
      named_files_.contains(path) ? own_headers_of(unit, source.outline) : std::set<std::string>();
  const auto is_listed = [&](std::string_view file) {
    return files_.contains(std::string(file)) || own_headers.contains(std::string(file));
  };

  const bool has_sdk = !unit.options.sdk.empty();
  Recovery recovery(
      prelude_for(unit.language), swift_header_, unit.language,
      has_sdk ? NameSet() : names_for_prelude(unit, source.outline, unit.reach(includes, path)));
  FileResult result;
  bool corrected = false;
  bool again = true;
  for (unsigned round = 0; again && round < most_parses; ++round) {
    recovery.prepare(unit);
    parse(unit, [&](const Parse& parsed) {
      const Trace& trace = parsed.trace;
      const std::vector<Container> containers = find_containers(trace);
      result = {harvest(parsed, containers, source.outline, is_listed), trace.files, first_error_of(trace),
                first_snippet_error_of(trace)};
      // The prelude may have had too little: an include was computed, or the SDK falls short.
      const bool doubts = has_doubts(result.report);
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

FileResult Reader::read_file(const std::string& path) {
  const SourceText source(project_.load(path));
  // In a folder, an @interface with no @implementation beside it describes someone else's class.
  return read(path, source, named_files_.contains(path) ? unimplemented_classes(source.outline) : NameSet());
}

void Reader::inspect(const std::string& path, const Inspector& inspector) {
  read(path, SourceText(project_.load(path)), {}, inspector);
}

FileResult Reader::read_header(const std::string& path, bool was_included, const NameSet& implemented) {
  const SourceText source(project_.load(path));
  NameSet classes = unimplemented_classes(source.outline);
  std::erase_if(classes, [&](const std::string& name) { return implemented.contains(name); });
  const bool has_news =
      !was_included &&
      (source.outline.has_records || !source.outline.implementations.empty() || named_files_.contains(path));
  return classes.empty() && !has_news ? FileResult{{.target = target_}} : read(path, source, classes);
}

FileResult Reader::read_snippet(std::string text) {
  // Code copied from a page or a chat often comes with its Markdown fences.
  for (std::size_t fence = text.find("```"); fence != std::string::npos; fence = text.find("```", fence))
    text.replace(fence, 3, "//");
  const SourceText source(std::move(text));
  const std::string path(snippet_path);
  FileResult result = read(path, source, unimplemented_classes(source.outline));
  const Language language = unit_for(path, source).language;
  for (Type& type : result.report.types) {
    if (!options_.language && std::ranges::any_of(type.fields, [](const Field& field) {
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
