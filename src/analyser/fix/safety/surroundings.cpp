#include "fix/safety/surroundings.h"

#include <algorithm>
#include <set>

#include "fix/rewrite/brackets.h"
#include "project/source_files.h"
#include "support/error.h"

namespace ivarfit::fix {

void Surroundings::check(const advice::Suggestion& suggestion, const Report& report) {
  const Type& type = *suggestion.type;
  if (!type.is_class()) return check_users(type);

  // A subclass that was not read can grow only if its compiler sees an ivar that moves.
  const auto is_shared = [&type](const Field* field) {
    return field->origin == Origin::interface || field->location.file != type.image;
  };
  const auto moves_shared = [&](const advice::Edit& edit) {
    return std::ranges::any_of(edit.fields, is_shared);
  };
  if (std::ranges::any_of(suggestion.edits, moves_shared)) check_subclasses(type, report);
}

void Surroundings::check_users(const Type& record) {
  const std::string_view name = plain_name(record.name);
  if (std::ranges::count(named_types_, record.name) + std::ranges::count(named_types_, name) == 0)
    throw Error("a struct may be a file or wire format; if this is not, pass --type {}", name);
  if (record.name.ends_with('>')) throw Error("it is a template, whose other instances could grow");
  const auto users = neighbourhood().files_that_see(name, real_path(record.location.file.str()));
  if (const auto use = find_positional_use(name, users)) throw Error("{}", *use);
}

void Surroundings::check_subclasses(const Type& type, const Report& report) {
  std::set<std::string_view> seen;
  for (std::vector<std::string_view> waiting{type.name}; !waiting.empty();) {
    const std::string_view superclass = waiting.back();
    waiting.pop_back();
    for (const auto& [subclass, place] : neighbourhood().subclasses_of(superclass)) {
      const auto is_read = [&](const Type& other) {
        return other.name == subclass && !other.as_class.interface_only;
      };
      if (std::ranges::none_of(report.types, is_read)) {
        throw Error(
            "its subclass {} at {} could grow, and was not read; pass its source as an input, or --with",
            subclass, place);
      }
      if (seen.insert(subclass).second) waiting.push_back(subclass);
    }
  }
}

}  // namespace ivarfit::fix
