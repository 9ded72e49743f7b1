#include "advice/indirect.h"

#include <algorithm>

namespace ivarfit::advice {

std::optional<Suggestion> suggest_indirect(const Type& type, Target target, bool any_saving) {
  if (!type.as_value.size_if_indirect || !type.resolved.unaligned_size) return std::nullopt;
  const std::vector<EnumCase>& cases = type.as_value.cases;
  const std::uint64_t largest = std::ranges::max(cases, {}, &EnumCase::size).size;
  const std::uint64_t size = *type.as_value.size_if_indirect;

  Suggestion suggestion{.type = &type, .advised = type, .edits = {{Edit::Action::indirect}}};
  ValueFacts& value = suggestion.advised.as_value;
  value.alignment = target.word_size();
  for (std::size_t index = 0; index < cases.size(); ++index) {
    EnumCase& changed = value.cases[index];
    if (changed.size == largest) {
      suggestion.edits.front().cases.push_back(&cases[index]);
      changed.indirect = true;
      changed.boxed_size = largest;
      changed.size = changed.alignment = target.word_size();
    }
    value.alignment = std::max(value.alignment, changed.alignment);
  }
  value.tag = {};
  suggestion.advised.fields = {
      {.name = "value", .type = "bytes", .size = size, .alignment = value.alignment}};
  suggestion.advised.compiled.instance_size = size;
  suggestion.advised.resolved.unaligned_size = size;
  suggestion.forecast.effects = {{.type = &type,
                                  .before = *type.resolved.unaligned_size,
                                  .after = size,
                                  .alignment_after = value.alignment}};

  const std::uint64_t stride = suggestion.advised.stride();
  const bool saves_enough =
      any_saving ? stride < type.stride() : 2 * stride <= type.stride() && type.stride() > 16;
  if (!saves_enough || 2 * suggestion.edits.front().cases.size() > cases.size()) return std::nullopt;
  return suggestion;
}

}  // namespace ivarfit::advice
