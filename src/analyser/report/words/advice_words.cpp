#include "report/words/advice_words.h"

#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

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
    const Atom name = field != nullptr ? field->name : advice::flags_name(type);
    names.push_back(name.empty()
                        ? fmt::format("the unnamed {}", field->bits ? Atom("bit-field") : field->type)
                        : name.str());
  }
  return series_of(std::move(names), most);
}

std::string destination_of(const Edit& edit) {
  const std::string_view list = edit.list == Origin::interface   ? "@interface"
                                : edit.list == Origin::extension ? "the class extension"
                                                                 : "@implementation";
  const std::string place = !edit.after           ? "first"
                            : edit.after->empty() ? "after the unnamed field"
                                                  : "after " + edit.after->str();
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
  if (type.kind == Kind::swift_class) return "each Bool becomes a computed property over an OptionSet";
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

std::string change_in_size(const advice::Effect& effect, const Report& report) {
  const advice::Sizes before = advice::sizes_at(*effect.type, effect.before, report.target, report.allocator);
  const advice::Sizes after = advice::sizes_at(*effect.type, effect.after, report.target, report.allocator);
  return fmt::format("{} → {}", before.malloc_size, after.malloc_size);
}

}  // namespace

std::string_view rule_of(const Suggestion& suggestion) {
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

std::string outcome_of(const Suggestion& suggestion, const Report& report) {
  const Type& type = *suggestion.type;
  const advice::Effect& own = suggestion.forecast.effects.front();
  if (!type.resolved.unaligned_size) {
    return fmt::format("{} → {}; the bucket is not known", size_over_base(type),
                       size_over_base(suggestion.advised));
  }
  const auto saving = [&](sizing::Allocator allocator) {
    return advice::saving_of(own, report.target, allocator);
  };
  if (saving(report.allocator) == 0) {
    const auto size = [&](std::uint64_t unaligned) {
      return advice::sizes_at(type, unaligned, report.target, report.allocator);
    };
    const bool same_size = size(own.before).size == size(own.after).size;
    return fmt::format("{} {} → {}, in the same {}-byte bucket", same_size ? "unaligned size" : "size",
                       same_size ? own.before : size(own.before).size,
                       same_size ? own.after : size(own.after).size, size(own.after).malloc_size);
  }
  std::string text = fmt::format("malloc_size {}, saving {}", change_in_size(own, report),
                                 bytes(saving(sizing::Allocator::nano)));
  if (report.target.word_size() == 8)
    text += fmt::format(" under nano and {} under xzone", saving(sizing::Allocator::xzone));
  return text;
}

std::vector<std::string> steps_of(const Suggestion& suggestion) {
  const Type& type = *suggestion.type;
  std::vector<std::string> steps;
  for (const Edit& edit : suggestion.edits) {
    const std::string names = field_names(edit.fields, type);
    switch (edit.action) {
      case Edit::Action::move: steps.push_back(fmt::format("put {} {}", names, destination_of(edit))); break;
      case Edit::Action::declare:
        steps.push_back(fmt::format("declare {} {}", names, destination_of(edit)));
        break;
      case Edit::Action::narrow: steps.push_back(narrowing_step(edit)); break;
      case Edit::Action::pack:
        steps.push_back(fmt::format(
            "replace {} with {}, {}", field_names(edit.fields, type, 8), advice::flags_name(type),
            type.kind == Kind::swift_class ? "an OptionSet" : "a struct of `bool name : 1` fields"));
        break;
      case Edit::Action::close_slide: steps.push_back(slide_step(type)); break;
    }
  }
  return steps;
}

std::vector<std::string> costs_of(const Suggestion& suggestion) {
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
  if (!type.is_class())
    costs.emplace_back(
        "any file format, wire format or positional initialiser that relies on the layout breaks");
  if (!type.is_from_source() && type.kind == Kind::objc_class &&
      suggestion.edits.back().action != Edit::Action::close_slide)
    costs.emplace_back(
        "Clang sorts the ivars that it makes for properties, so this order needs them declared");
  return costs;
}

std::vector<std::string> remarks_on(const Suggestion& suggestion, const Report& report,
                                    const counts::Census* census) {
  std::vector<std::string> remarks;
  std::vector<std::string> gains;
  for (const advice::Effect& effect : llvm::drop_begin(suggestion.forecast.effects)) {
    if (saving_of(effect, report.target, report.allocator) != 0)
      gains.push_back(fmt::format("{} {}", effect.type->name, change_in_size(effect, report)));
  }
  if (!gains.empty()) remarks.push_back("subclasses gain: " + series_of(std::move(gains), 6));
  if (census != nullptr)
    remarks.push_back(
        fmt::format("{} saved over the live instances",
                    bytes(static_cast<std::uint64_t>(live_saving_of(suggestion, report, *census)))));
  std::vector<std::string> unchecked;
  unchecked.reserve(suggestion.forecast.unchecked.size());
  for (const Type* type : suggestion.forecast.unchecked) unchecked.push_back(type->name.str());
  if (!unchecked.empty())
    remarks.push_back("not checked, as their layout is not known: " + series_of(std::move(unchecked), 4));
  if (!suggestion.proved_smallest) remarks.emplace_back("a smaller order may exist");
  if (!suggestion.proved_fewest_moves) remarks.emplace_back("fewer moves may do");
  for (const Doubt& doubt : suggestion.type->all_doubts())
    remarks.push_back("not proved: " + sentence_of(doubt));
  return remarks;
}

std::vector<std::string> describe(const advice::Advice& advice, const Report& report,
                                  const advice::AdviceOptions& options) {
  const std::string scope = fmt::format("{} ({}, {})", count_of(advice.examined, "type"),
                                        report.target.description(), name_of(report.allocator));
  std::vector<std::string> lines;
  if (advice.types.empty()) {
    lines.push_back(
        fmt::format("Found nothing that {} in {}.", options.all ? "saves a byte" : "drops a bucket", scope));
    if (!options.all && advice.examined != 0)
      lines.emplace_back("--all adds changes that save bytes within a bucket.");
  } else {
    lines.push_back(
        fmt::format("Advice for {} of {}, worth {} over {}.", advice.types.size(), scope,
                    bytes(static_cast<std::uint64_t>(total_saving(advice, report, options.census))),
                    options.census != nullptr ? "the live instances" : "one instance of each"));
  }
  if (advice.without_total != 0) {
    lines.push_back(
        fmt::format("Passed over {} under a base of unknown size: give it with --base, or use --all.",
                    count_of(advice.without_total, "class", "classes")));
  }
  if (advice.unknown != 0)
    lines.push_back(fmt::format("Passed over {} of unknown layout: `ivarfit list` says what to supply.",
                                count_of(advice.unknown, "type")));
  if (advice.too_large != 0) {
    lines.push_back(fmt::format(
        "Passed over {} with more than {} fields, or in a chain of more than {} classes.",
        count_of(advice.too_large, "type"), advice::most_fields_advised, advice::Family::longest_chain));
  }
  return lines;
}

}  // namespace ivarfit::report
