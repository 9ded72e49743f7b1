#include "fix/safety/surroundings.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "fix/safety/ownership.h"

namespace ivarfit::fix {
namespace {

std::vector<std::string_view> order_among(const std::vector<std::string>& names, const Type& type) {
  std::vector<std::string_view> order;
  for (const Field& field : type.fields) {
    if (std::ranges::count(names, field.name.str()) != 0) order.push_back(field.name);
  }
  return order;
}

/// `([Name class]` or `(Name.class`.
bool names_one_class(source::Words call) {
  if (call.size() < 5) return false;
  const source::Word& name = call[call[2] == "[" ? 3 : 2];
  return call[4] == "class" && llvm::isUpper(name.text.front());
}

/// A subclass that was not read can grow only if its compiler sees an ivar that moves.
bool moves_shared_ivar(const advice::Suggestion& suggestion) {
  return std::ranges::any_of(suggestion.edits, [&](const advice::Edit& edit) {
    return std::ranges::any_of(edit.fields, [&](const Field* field) {
      return field->origin == Origin::interface || field->location.file != suggestion.type->image;
    });
  });
}

}  // namespace

std::optional<std::string> find_disturbed(const std::vector<Use>& uses,
                                          const advice::Suggestion& suggestion) {
  for (const Use& use : uses) {
    if (use.fields.empty() ||
        order_among(use.fields, *suggestion.type) != order_among(use.fields, suggestion.advised))
      return use.reason;
  }
  return std::nullopt;
}

ClassSurroundings::ClassSurroundings(const Neighbourhood& neighbourhood, const Report& report)
    : neighbourhood_(neighbourhood) {
  for (const Type& type : report.types) {
    if (!type.as_class.interface_only) implemented_.insert(type.name);
  }
  for (const Neighbourhood::Mention& first : neighbourhood.mentions_of("class_copyIvarList"))
    add_reflections(first, true);
  for (const std::string_view name : {"ivar_getOffset", "class_getIvarLayout", "class_getWeakIvarLayout"}) {
    for (const Neighbourhood::Mention& first : neighbourhood.mentions_of(name)) add_reflections(first, false);
  }
}

void ClassSurroundings::add_reflections(const Neighbourhood::Mention& first, bool lists_ivars) {
  // A library that is written for anybody's classes cannot count on their order.
  const bool is_own = lists_ivars && !vendor_folder_of(first.file->path, neighbourhood_.roots());
  const source::Words words = first.file->words;
  for (auto index = static_cast<std::size_t>(first.word - words.data()); index < words.size(); ++index) {
    if (words[index] == first.word->text)
      reflections_.push_back({{first.file, &words[index]}, is_own && !names_one_class(words.subspan(index))});
  }
}

std::vector<Neighbourhood::Mention> ClassSurroundings::descendants_of(const Type& type) const {
  std::vector<Neighbourhood::Mention> found = neighbourhood_.subclasses_of(type.name);
  std::set<std::string_view> seen{type.name};
  for (std::size_t next = 0; next < found.size(); ++next) {
    const std::string_view name = found[next].word->text;
    if (seen.insert(name).second) llvm::append_range(found, neighbourhood_.subclasses_of(name));
  }
  return found;
}

std::optional<std::string> ClassSurroundings::reason_to_decline(const advice::Suggestion& suggestion) const {
  const Type& type = *suggestion.type;
  for (const auto& [call, is_general] : reflections_) {
    if (is_general || neighbourhood_.mentions(*call.file, type.name.substr(type.name.rfind('.') + 1)))
      return fmt::format("the {} at {} may rely on the order of its ivars", call.word->text, call.place());
  }
  if (advice::is_swift(type) || !moves_shared_ivar(suggestion)) return std::nullopt;
  for (const Neighbourhood::Mention& subclass : descendants_of(type)) {
    if (!implemented_.contains(subclass.word->text)) {
      return fmt::format(
          "its subclass {} at {} could grow, and was not read; pass its source as an input, or --with",
          subclass.word->text, subclass.place());
    }
  }
  return std::nullopt;
}

}  // namespace ivarfit::fix
