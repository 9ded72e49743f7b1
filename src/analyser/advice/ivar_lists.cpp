#include "advice/ivar_lists.h"

#include <utility>

namespace ivarfit::advice {

bool in_one_list(const Field& field, const Field& next) {
  if (field.origin != next.origin) return !is_declared_ivar(field.origin) && !is_declared_ivar(next.origin);
  if (field.origin != Origin::extension) return true;
  // The last extension is laid out first, so the next list starts earlier in the source.
  const Location& from = field.location;
  const Location& to = next.location;
  return from.file == to.file && std::pair(from.line, from.column) <= std::pair(to.line, to.column);
}

bool takes_closing_spacer(const Field& last) {
  return last.bits && last.bits->width != 0 &&
         (last.origin == Origin::interface || last.origin == Origin::extension);
}

bool is_closing_spacer(const Type& type, const Field& field) {
  return field.is_spacer() && field.bits->width == 0 && field.type_alignment() == 1 &&
         &field != &type.fields.front() && takes_closing_spacer(*(&field - 1)) &&
         (&field == &type.fields.back() || !in_one_list(field, *(&field + 1)));
}

}  // namespace ivarfit::advice
