// The files to parse are found in waves. The first is those that include the type's own file. Parsing them
// shows further names that lead to it: typedefs, structs that hold it, functions that take it. The next wave
// is the other files that mention one of those, as a file may through a module, or by declaring it for
// itself.
#include "fix/safety/survey.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "fix/rewrite/brackets.h"
#include "project/source_files.h"

namespace ivarfit::fix {

struct Survey::Inquiry {
  const Type* type;
  Subject subject;
  /// Every name by which a file may get at it.
  std::set<std::string> names;
  /// The files that have to be parsed for it, and those that have been, with all that they include.
  std::set<std::string> needed;
  const std::set<std::string>* parsed = nullptr;
  std::vector<Use> uses;
  std::vector<Import> imports;
  std::set<std::string> exports;
};

namespace {

/// Without numbers, since a message may give the line of an unnamed struct.
std::multiset<std::string> comparable(std::vector<std::string> errors) {
  for (std::string& error : errors) std::erase_if(error, llvm::isDigit);
  return {errors.begin(), errors.end()};
}

}  // namespace

void Survey::cover(std::span<const Type* const> types) {
  std::vector<Inquiry> inquiries;
  std::set<std::string> parsed;
  for (const Type* type : types) {
    if (!uses_.try_emplace({type->name, type->location.file}).second) continue;
    Inquiry& inquiry = inquiries.emplace_back(Inquiry{.type = type, .parsed = &parsed});
    inquiry.subject = {type->name.str(), type->is_class(), real_path(type->location.file.str())};
    inquiry.names.emplace(plain_name(type->name));
    std::set<std::string_view> declaring_files;
    for (const Field& field : type->fields) {
      if (!field.is_base_or_vtable()) inquiry.subject.fields.insert(field.name.str());
      if (!field.location.file.empty() && field.origin != Origin::synthesized)
        declaring_files.insert(field.location.file);
    }
    for (const std::string_view file : declaring_files)
      inquiry.needed.merge(std::set(neighbourhood_.files_that_see(real_path(std::string(file)))));
  }
  for (;;) {
    std::set<std::string> wave;
    for (Inquiry& inquiry : inquiries) wave.merge(files_to_add(inquiry));
    if (wave.empty()) break;
    // A header is parsed alone only if no file includes it.
    if (!std::ranges::all_of(wave, is_header)) std::erase_if(wave, is_header);
    parse(wave, inquiries);
    for (const std::string& path : wave) {
      parsed.insert(path);
      parsed.insert(parsed_.at(path).files.begin(), parsed_.at(path).files.end());
    }
  }
  for (Inquiry& inquiry : inquiries) conclude(inquiry);
}

std::set<std::string> Survey::files_to_add(Inquiry& inquiry) {
  for (const std::string& name : inquiry.names) {
    for (const Neighbourhood::Mention& mention : neighbourhood_.mentions_of(name)) {
      // Under ARC, an object becomes bytes only through __bridge.
      if (!inquiry.subject.is_class || neighbourhood_.mentions(*mention.file, "__bridge"))
        inquiry.needed.insert(mention.file->path);
    }
  }
  std::set<std::string> files;
  for (const std::string& path : inquiry.needed) {
    if (is_source(path) && !inquiry.parsed->contains(path)) files.insert(path);
  }
  return files;
}

void Survey::parse(const std::set<std::string>& files, std::vector<Inquiry>& inquiries) {
  std::vector<Subject> subjects;
  subjects.reserve(inquiries.size());
  for (const Inquiry& inquiry : inquiries) subjects.push_back(inquiry.subject);
  const std::vector<std::string> paths(files.begin(), files.end());
  std::vector<FileUses> results = find_(paths, subjects, {});
  for (std::size_t index = 0; index < paths.size(); ++index)
    add_file(paths[index], std::move(results[index]), inquiries);
}

void Survey::add_file(const std::string& path, FileUses result, std::vector<Inquiry>& inquiries) {
  for (SubjectUses& found : std::exchange(result.subjects, {})) {
    Inquiry& inquiry = inquiries.at(found.subject);
    llvm::append_range(inquiry.uses, found.uses);
    llvm::append_range(inquiry.imports, found.imports);
    inquiry.exports.merge(found.exports);
    inquiry.names.merge(found.type_names);
    inquiry.names.insert(found.linked_names.begin(), found.linked_names.end());
    inquiry.subject.linked_names.merge(found.linked_names);
  }
  parsed_[path] = std::move(result);
}

void Survey::conclude(Inquiry& inquiry) {
  std::vector<Use>& uses = inquiry.uses;
  for (const std::string& path : inquiry.needed) {
    const auto result = parsed_.find(path);
    if (result != parsed_.end() && !result->second.failure.empty())
      uses.push_back({fmt::format("{} can see it, and could not be parsed: {}", display_path(path),
                                  result->second.failure)});
  }
  if (!inquiry.subject.is_class) {
    for (const std::string& name : inquiry.names) {
      for (const Neighbourhood::Mention& mention : neighbourhood_.mentions_of(name)) {
        if (!inquiry.parsed->contains(mention.file->path))
          uses.push_back({fmt::format("{} is named at {}, in a file whose use of it cannot be checked", name,
                                      mention.place())});
      }
    }
  }
  for (const Import& import : inquiry.imports) {
    if (!inquiry.exports.contains(import.name))
      uses.push_back({fmt::format("at {} it is shared with {}, which the project does not define",
                                  import.place, import.name)});
  }
  uses_[{inquiry.type->name, inquiry.type->location.file}] = std::move(uses);
}

const std::vector<Use>& Survey::uses_of(const Type& type) const {
  return uses_.at({type.name, type.location.file});
}

std::optional<std::string> Survey::find_new_error(const std::set<std::string>& changed,
                                                  const EditedFiles& edited) const {
  std::vector<std::string> paths;
  for (const auto& [path, before] : parsed_) {
    if (std::ranges::any_of(before.files, [&](const std::string& file) { return changed.contains(file); }))
      paths.push_back(path);
  }
  const std::vector<FileUses> results = find_(paths, {}, edited);
  for (std::size_t index = 0; index < paths.size(); ++index) {
    if (!results[index].failure.empty()) return results[index].failure;
    std::multiset<std::string> known = comparable(parsed_.at(paths[index]).errors);
    for (const std::string& error : results[index].errors) {
      if (known.extract(*comparable({error}).begin()).empty())
        return fmt::format("{} has a new error: {}", display_path(paths[index]), error);
    }
  }
  return std::nullopt;
}

}  // namespace ivarfit::fix
