#include "fix/swift/swift_project.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "fix/safety/ownership.h"
#include "project/source_files.h"
#include "swift/syntax/parser.h"

namespace ivarfit::fix {
namespace {

namespace syntax = swift::syntax;

void add_names(const syntax::TypeSyntax& type, std::vector<std::string_view>& names) {
  using Form = syntax::TypeSyntax::Form;
  if (type.form == Form::name || type.form == Form::member) return names.push_back(type.name);
  if (type.form == Form::suppressed) return;
  for (const syntax::TypeSyntax& part : type.parts) add_names(part, names);
}

bool is_coding(std::string_view name) {
  return source::is_one_of(name, {"Codable", "Encodable", "Decodable"});
}

/// The system's types from which the compiler derives nothing that shows the order. A synthesized hash does
/// follow it, but is seeded anew in each process.
bool is_blind_to_order(std::string_view name) {
  // Objective-C's classes and protocols, such as UITableViewDelegate, are known by their prefix.
  const bool is_objc = name.size() > 3 && std::ranges::all_of(name.substr(0, 3), llvm::isUpper);
  return is_objc || source::is_one_of(name, {"Actor",
                                             "AnyObject",
                                             "Collection",
                                             "Comparable",
                                             "Copyable",
                                             "CustomDebugStringConvertible",
                                             "CustomStringConvertible",
                                             "Equatable",
                                             "Error",
                                             "Hashable",
                                             "Identifiable",
                                             "IteratorProtocol",
                                             "LocalizedError",
                                             "Observable",
                                             "ObservableObject",
                                             "Operation",
                                             "RandomAccessCollection",
                                             "Sendable",
                                             "Sequence",
                                             "Shape",
                                             "View",
                                             "ViewModifier"});
}

/// Mirror and dump() list the stored properties of whatever they are given.
std::optional<std::string> find_reflection(const Neighbourhood& neighbourhood) {
  for (const std::string_view name : {"Mirror", "dump"}) {
    for (const Neighbourhood::Mention& first : neighbourhood.mentions_of(name)) {
      const Neighbourhood::File& file = *first.file;
      if (!file.path.ends_with(".swift") || vendor_folder_of(file.path, neighbourhood.roots())) continue;
      for (std::size_t index = 0; index + 2 < file.words.size(); ++index) {
        const bool is_another = index > 0 && is_one_of(file.words[index - 1], {"func", "."}) &&
                                (index < 2 || file.words[index - 2] != "Swift");
        if (file.words[index] == name && file.words[index + 1] == "(" && file.words[index + 2] != ")" &&
            !is_another)
          return fmt::format("the {} at {} may list its properties in their order", name,
                             file.place_of(file.words[index]));
      }
    }
  }
  return std::nullopt;
}

/// The parser sees only the active branch of an #if, and the tokens have them all.
std::optional<std::string> find_inactive_coding(std::string_view name, const Neighbourhood& neighbourhood) {
  for (const Neighbourhood::Mention& mention : neighbourhood.mentions_of(name)) {
    const source::Words words = mention.file->words;
    bool in_head = false;
    for (std::size_t index = 1; index < words.size(); ++index) {
      in_head = words[index] != "{" && (in_head || (words[index - 1] == "extension" && words[index] == name));
      if (in_head && is_coding(words[index].text))
        return fmt::format("it is {} at {}", words[index].text, mention.file->place_of(words[index]));
    }
  }
  return std::nullopt;
}

std::optional<std::string> find_exposed_object(std::string_view name, const Neighbourhood& neighbourhood) {
  for (const Neighbourhood::Mention& mention : neighbourhood.mentions_of(name)) {
    for (const std::string_view word :
         {"unsafeBitCast", "assumingMemoryBound", "bindMemory", "fromByteOffset", "toByteOffset"}) {
      if (neighbourhood.mentions(*mention.file, word))
        return fmt::format("{} names it, and may read its bytes with {}", display_path(mention.file->path),
                           word);
    }
  }
  return std::nullopt;
}

}  // namespace

void SwiftProject::index(const syntax::Members& members) {
  for (const syntax::Alias& alias : members.aliases) aliases_.emplace(alias.name, &alias);
  for (const syntax::TypeDeclaration& type : members.types) {
    types_.emplace(type.introducer == syntax::Introducer::extension ? type.extended.name : type.name, &type);
    index(type.members);
  }
}

std::optional<std::vector<std::string_view>> SwiftProject::parents_of(std::string_view name) {
  for (const Neighbourhood::Mention& mention : neighbourhood_.mentions_of(name)) {
    const Neighbourhood::File& file = *mention.file;
    if (!file.path.ends_with(".swift") || parsed_.contains(&file)) continue;
    index(parsed_.emplace(&file, syntax::parse_file(file.path, file.text, {.target = target_}))
              .first->second.top);
  }
  std::vector<std::string_view> parents;
  bool is_declared = false;
  for (const auto& [key, type] : llvm::make_range(types_.equal_range(name))) {
    is_declared = is_declared || type->introducer != syntax::Introducer::extension;
    for (const syntax::TypeSyntax& inherited : type->inherited) add_names(inherited, parents);
  }
  for (const auto& [key, alias] : llvm::make_range(aliases_.equal_range(name))) {
    is_declared = true;
    if (alias->target) add_names(*alias->target, parents);
  }
  if (!is_declared) return std::nullopt;
  // An extension of an alias extends the type.
  for (const auto& [key, alias] : aliases_) {
    if (alias->target && alias->target->name == name) parents.push_back(alias->name);
  }
  return parents;
}

std::vector<std::string_view> SwiftProject::ancestors_of(std::string_view name) {
  std::vector<std::string_view> found{name};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const std::string_view parent : parents_of(found[next]).value_or(std::vector<std::string_view>())) {
      if (std::ranges::count(found, parent) == 0) found.push_back(parent);
    }
  }
  return found;
}

std::optional<std::string> SwiftProject::reason_to_decline(const syntax::TypeDeclaration& type) {
  const std::vector<std::string_view> ancestors = ancestors_of(type.name);
  for (const std::string_view name : ancestors) {
    if (is_coding(name)) {
      if (!type.declares_type("CodingKeys"))
        return fmt::format("it is {}, and with no CodingKeys its properties are coded in their order", name);
    } else if (!is_blind_to_order(name) && !parents_of(name)) {
      return fmt::format("it conforms to {}, which may make use of the order of its properties", name);
    }
  }
  if (!type.declares_type("CodingKeys")) {
    if (std::optional<std::string> reason = find_inactive_coding(type.name, neighbourhood_)) return reason;
  }
  const auto is_noncopyable = [](const auto& entry) {
    return std::ranges::count(entry.second->inherited, syntax::TypeSyntax::Form::suppressed,
                              &syntax::TypeSyntax::form) > 0;
  };
  for (const syntax::Property& property : type.members.properties) {
    for (const source::Word& word : source::split_words(property.is_stored() ? property.whole : "")) {
      if (word.is_name && llvm::isUpper(word.text.front()) && parents_of(word.text) &&
          std::ranges::any_of(llvm::make_range(types_.equal_range(word.text)), is_noncopyable))
        return fmt::format("{} is ~Copyable, so its deinit could run in another order", word.text);
    }
  }
  if (std::optional<std::string> reason = find_reflection(neighbourhood_)) return reason;
  if (type.introducer != syntax::Introducer::structure) return find_exposed_object(type.name, neighbourhood_);
  return find_exposed_value(type, std::ranges::count(ancestors, "CustomStringConvertible") != 0,
                            neighbourhood_);
}

}  // namespace ivarfit::fix
