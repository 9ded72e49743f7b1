#include "report/words/advice_words.h"

#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "layout/rules/swift.h"
#include "report/words/type_words.h"

namespace ivarfit::report {
namespace {

using advice::Edit;
using advice::Suggestion;

const Edit* find_edit(const Suggestion& suggestion, Edit::Action action) {
  const auto edit = std::ranges::find(suggestion.edits, action, &Edit::action);
  return edit == suggestion.edits.end() ? nullptr : &*edit;
}

std::string field_names(const std::vector<const Field*>& fields, const Type& type,
                        std::size_t most = SIZE_MAX) {
  std::vector<std::string> names;
  for (const Field* field : fields) {
    const Atom name = field != nullptr ? Atom(advice::written_name(*field)) : advice::flags_name(type);
    names.push_back(name.empty()
                        ? fmt::format("the unnamed {}", field->bits ? Atom("bit-field") : field->type)
                        : name.str());
  }
  return series_of(std::move(names), most);
}

std::string destination_of(const Edit& edit, const Type& advised) {
  const auto before = std::ranges::find(advised.fields, edit.after.value_or(""), &Field::name);
  const bool opens_actor =
      advised.swift.is_actor && before == advised.fields.begin() && before->name.starts_with('$');
  const std::string_view list = edit.list == Origin::interface   ? "@interface"
                                : edit.list == Origin::extension ? "the class extension"
                                                                 : "@implementation";
  const std::string place = !edit.after || opens_actor ? "first"
                            : edit.after->empty()      ? "after the unnamed field"
                                                  : fmt::format("after {}", advice::written_name(*before));
  return edit.list == Origin::member ? place : fmt::format("{} in {}", place, list);
}

std::string narrowing_step(const Edit& edit) {
  std::vector<std::string> parts;
  parts.reserve(edit.fields.size());
  for (const Field* field : edit.fields)
    parts.push_back(fmt::format("{} ({}) in {}", field->name, field->type, bytes(field->narrowest_size)));
  return "store " + series_of(std::move(parts));
}

std::string slide_step(const Type& type) {
  return fmt::format(
      "implement {0} below {1} in {1}'s file: its compiler then sees every ivar of {1}, and leaves no hole "
      "for the runtime's slide",
      type.name, type.as_class.superclass);
}

std::string packing_cost(const Edit& edit, const Type& type) {
  if (advice::is_swift(type)) return "each Bool becomes a computed property over an OptionSet";
  std::string cost =
      type.is_class()
          ? "their properties need accessors written by hand, and key-value coding no longer finds the ivars"
          : "a bit has no address, and the code that uses them changes";
  cost += "; two threads that write neighbouring bits race";
  std::vector<const Field*> atomic;
  std::ranges::copy_if(edit.fields, std::back_inserter(atomic), &Field::atomic);
  if (!atomic.empty())
    cost += fmt::format(", so {} would need a lock to stay atomic", field_names(atomic, type, 4));
  return cost;
}

std::string halving_step(const Edit& edit) {
  std::vector<std::string> parts;
  parts.reserve(edit.fields.size());
  for (const Field* field : edit.fields)
    parts.push_back(
        fmt::format("{} ({}) as {}", advice::written_name(*field), field->type, advice::halved_type(*field)));
  return "store " + series_of(std::move(parts));
}

std::string case_names(const Edit& edit) {
  std::vector<std::string> names;
  names.reserve(edit.cases.size());
  for (const EnumCase* each : edit.cases) names.push_back(each->name.str());
  return series_of(std::move(names));
}

/// Only the author knows how rare the case is, so this gives the share at which it breaks even.
std::string indirect_cost(const Edit& edit, const Suggestion& suggestion, const Report& report) {
  const EnumCase& moved = *edit.cases.front();
  const std::uint64_t box =
      sizing::good_size(box_request(moved.size, moved.alignment, report.target), report.size_rule());
  return fmt::format(
      "each value of {} then allocates a block of {}, so it pays while under {}% of values are that",
      case_names(edit), bytes(box), 100 * (suggestion.type->stride() - suggestion.advised.stride()) / box);
}

void add_swift_costs(const Suggestion& suggestion, const Report& report, std::vector<std::string>& costs) {
  if (find_edit(suggestion, Edit::Action::unwrap) != nullptr)
    costs.emplace_back("each optional becomes a computed property over a number and a bit");
  if (find_edit(suggestion, Edit::Action::halve) != nullptr)
    costs.emplace_back(
        "32 bits hold a smaller range, or fewer digits, and the code that uses them needs conversions");
  if (const Edit* edit = find_edit(suggestion, Edit::Action::indirect))
    costs.push_back(indirect_cost(*edit, suggestion, report));
  if (find_edit(suggestion, Edit::Action::move) == nullptr) return;
  costs.emplace_back(suggestion.type->is_class()
                         ? "initial values, synthesized Codable and Mirror follow the new order"
                         : "the memberwise initialiser, synthesized Codable and printing follow the new "
                           "order, and a @frozen struct's ABI breaks");
}

}  // namespace

std::string_view rule_of(const Suggestion& suggestion) {
  if (find_edit(suggestion, Edit::Action::indirect) != nullptr) return "indirect-case";
  if (find_edit(suggestion, Edit::Action::halve) != nullptr) return "fit-existential";
  if (find_edit(suggestion, Edit::Action::unwrap) != nullptr) return "pack-optionals";
  if (find_edit(suggestion, Edit::Action::pack) != nullptr) return "pack-booleans";
  if (find_edit(suggestion, Edit::Action::narrow) != nullptr) return "narrow-enums";
  if (find_edit(suggestion, Edit::Action::close_slide) != nullptr) return "close-slide";
  return find_edit(suggestion, Edit::Action::declare) != nullptr ? "declare-ivars" : "reorder";
}

std::string title_of(const Suggestion& suggestion) {
  std::vector<std::string> parts;
  if (find_edit(suggestion, Edit::Action::close_slide) != nullptr)
    parts.emplace_back("close the slide's hole");
  if (const Edit* edit = find_edit(suggestion, Edit::Action::narrow))
    parts.push_back("narrow " + count_of(edit->fields.size(), "enum"));
  if (const Edit* edit = find_edit(suggestion, Edit::Action::pack))
    parts.push_back(fmt::format("pack {} booleans into bits", edit->fields.size()));
  if (const Edit* edit = find_edit(suggestion, Edit::Action::unwrap))
    parts.push_back("pack " + count_of(edit->fields.size(), "optional number"));
  if (const Edit* edit = find_edit(suggestion, Edit::Action::halve))
    parts.push_back("narrow " + count_of(edit->fields.size(), "number"));
  if (const Edit* edit = find_edit(suggestion, Edit::Action::indirect))
    parts.push_back(fmt::format("make {} indirect", count_of(edit->cases.size(), "large case")));
  if (parts.empty() && find_edit(suggestion, Edit::Action::declare) != nullptr)
    parts.emplace_back("declare ivars");
  if (find_edit(suggestion, Edit::Action::move) != nullptr)
    parts.emplace_back(parts.empty() && !suggestion.reorders_only ? "move ivars between their lists"
                                                                  : "reorder");
  std::string title = series_of(std::move(parts));
  if (!suggestion.type->is_from_source()) return "Its author could " + title;
  title.front() = llvm::toUpper(title.front());
  return title;
}

std::vector<std::string> steps_of(const Suggestion& suggestion) {
  const Type& type = *suggestion.type;
  std::vector<std::string> steps;
  for (const Edit& edit : suggestion.edits) {
    const std::string names = field_names(edit.fields, type);
    switch (edit.action) {
      case Edit::Action::move:
        steps.push_back(fmt::format("put {} {}", names, destination_of(edit, suggestion.advised)));
        break;
      case Edit::Action::declare:
        steps.push_back(fmt::format("declare {} {}", names, destination_of(edit, suggestion.advised)));
        break;
      case Edit::Action::narrow: steps.push_back(narrowing_step(edit)); break;
      case Edit::Action::pack:
        steps.push_back(
            fmt::format("replace {} with {}, {}", field_names(edit.fields, type, 8), advice::flags_name(type),
                        advice::is_swift(type) ? "an OptionSet" : "a struct of `bool name : 1` fields"));
        break;
      case Edit::Action::close_slide: steps.push_back(slide_step(type)); break;
      case Edit::Action::unwrap:
        steps.push_back(fmt::format("store {} as plain numbers, and whether each is set in {}, an OptionSet",
                                    names, advice::flags_name(type)));
        break;
      case Edit::Action::halve: steps.push_back(halving_step(edit)); break;
      case Edit::Action::indirect:
        steps.push_back(fmt::format("write `indirect` before case {}", case_names(edit)));
        break;
    }
  }
  return steps;
}

std::vector<std::string> costs_of(const Suggestion& suggestion, const Report& report) {
  const Type& type = *suggestion.type;
  std::vector<std::string> costs;
  if (find_edit(suggestion, Edit::Action::narrow) != nullptr) {
    costs.push_back(
        fmt::format("a narrow field {}, and a larger value added to the enum later would be cut short",
                    type.is_class() ? "needs casts, or accessors written by hand" : "needs casts"));
  }
  if (const Edit* edit = find_edit(suggestion, Edit::Action::pack))
    costs.push_back(packing_cost(*edit, type));
  std::vector<const Field*> hidden;
  bool moves_constructed = false;
  for (const Edit& edit : suggestion.edits) {
    for (const Field* field : edit.fields) {
      if (field == nullptr || (edit.action != Edit::Action::move && edit.action != Edit::Action::declare))
        continue;
      if (field->origin == Origin::interface && is_declared_ivar(edit.list) && edit.list != Origin::interface)
        hidden.push_back(field);
      moves_constructed = moves_constructed || field->value == Value::constructed;
    }
  }
  if (!hidden.empty())
    costs.push_back(fmt::format("other files can no longer reach {}", field_names(hidden, type, 4)));
  if (joins_bit_fields(suggestion))
    costs.emplace_back("bit-fields that become neighbours race if two threads write them");
  if (moves_constructed) costs.emplace_back("C++ objects are constructed in the new order");
  if (advice::is_swift(type)) add_swift_costs(suggestion, report, costs);
  if (type.kind == Kind::structure)
    costs.emplace_back(
        "any file format, wire format or positional initialiser that relies on the layout breaks");
  if (!type.is_from_source() && type.kind == Kind::objc_class &&
      suggestion.edits.back().action != Edit::Action::close_slide)
    costs.emplace_back(
        "Clang sorts the ivars that it makes for properties, so this order needs them declared");
  return costs;
}

}  // namespace ivarfit::report
