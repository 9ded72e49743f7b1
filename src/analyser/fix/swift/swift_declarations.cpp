#include "fix/swift/swift_declarations.h"

#include <algorithm>

#include "fix/rewrite/comments.h"
#include "fix/rewrite/mover.h"
#include "support/error.h"
#include "swift/syntax/parser.h"
#include "swift/syntax/tokens.h"

namespace ivarfit::fix {
namespace {

using swift::syntax::Property;
using swift::syntax::Token;
using swift::syntax::TypeDeclaration;

void index_types(const swift::syntax::Members& members, auto& types) {
  for (const TypeDeclaration& type : members.types) {
    types[{type.line, type.column}] = &type;
    index_types(type.members, types);
  }
}

/// The fields that the author declared.
std::vector<const Field*> written_fields(const Type& type, const TypeDeclaration& declaration) {
  std::vector<const Field*> fields;
  for (const Field& field : type.fields) {
    if (property_of(field, declaration) != nullptr) fields.push_back(&field);
  }
  return fields;
}

/// Each stored property is a member, and so is each stretch of other code between them.
FieldList list_of(const std::vector<const Field*>& fields, const TypeDeclaration& declaration) {
  const std::string_view body = declaration.body;
  const std::vector<Token> tokens = swift::syntax::tokenise(body).list;
  const auto token_at = [&tokens](std::size_t offset) {
    return std::ranges::lower_bound(tokens, offset, {}, &Token::offset);
  };
  FieldList list;
  std::size_t taken_to = 1;
  const auto add = [&](std::size_t begin, std::size_t end, std::vector<std::size_t> declared) {
    list.members.push_back({.text = {start_of_leading_comments(body, {taken_to, begin}),
                                     end_of_trailing_comments(body, {end, token_at(end)->offset})},
                            .code = begin,
                            .fields = std::move(declared)});
    taken_to = list.members.back().text.end;
  };
  const auto add_other_code = [&](std::size_t until) {
    const auto first = token_at(taken_to);
    const auto last = token_at(until);
    if (first < last) add(first->offset, (last - 1)->offset + (last - 1)->length, {});
  };
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const Property& property = *property_of(*fields[index], declaration);
    const auto begin = static_cast<std::size_t>(property.whole.data() - body.data());
    const std::size_t end = begin + property.whole.size();
    if (begin < taken_to)
      throw Error("{} shares its declaration with another property; give each its own", property.name);
    if (!starts_line(body, begin) || !token_at(end)->starts_line)
      throw Error("{} shares its line with other code; give it one of its own", property.name);
    add_other_code(begin);
    add(begin, end, {index});
  }
  add_other_code(body.size() - 1);
  find_headings(body, 1, list);
  return list;
}

}  // namespace

const Property* property_of(const Field& field, const TypeDeclaration& type) {
  const auto found = std::ranges::find_if(type.members.properties, [&field](const Property& property) {
    return property.line == field.location.line && property.column == field.location.column;
  });
  return found != type.members.properties.end() ? &*found : nullptr;
}

const TypeDeclaration& SwiftDeclarations::of(const Type& type) {
  const auto [entry, is_new] = files_.try_emplace(type.location.file);
  Parsed& parsed = entry->second;
  if (is_new) {
    const IndexedText& text = texts_.of(type.location.file);
    parsed.file = swift::syntax::parse_file(text.path(), text.text(), {.target = target_});
    index_types(parsed.file.top, parsed.types);
  }
  const auto found = parsed.types.find({type.location.line, type.location.column});
  if (found == parsed.types.end()) throw Error("it is declared inside an #if that depends on the build");
  return *found->second;
}

advice::FieldGroups SwiftDeclarations::commented_groups(const Type& type) {
  const std::vector<const Field*> fields = written_fields(type, of(type));
  return groups_in(list_of(fields, of(type)), fields);
}

Splice SwiftDeclarations::splice_for(const advice::Suggestion& suggestion) {
  const Type& type = *suggestion.type;
  const TypeDeclaration& declaration = of(type);
  const std::vector<const Field*> fields = written_fields(type, declaration);
  const Reordering reordering = reordering_of(fields, suggestion);
  // The parser may have dropped a byte order mark, so its offsets are not used.
  const IndexedText& text = texts_.of(type.location.file);
  const std::size_t begin =
      text.text().find(declaration.body, text.offset_of({.line = type.location.line, .column = 1}));
  if (begin == std::string::npos) throw Error("{} is not plain UTF-8", type.location.file);
  return text.difference(begin, declaration.body,
                         move_members(declaration.body, list_of(fields, declaration), reordering));
}

}  // namespace ivarfit::fix
