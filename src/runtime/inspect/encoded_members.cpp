#include "runtime/inspect/encoded_members.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "runtime/classes/type_encoding.h"
#include "sizing/alignment.h"

namespace ivarfit::runtime {
namespace {

using object_bytes::Member;
using object_bytes::Reading;

struct ScalarEncoding {
  char code;
  const char* name;
  std::uint64_t size;
  Reading reading;
};

constexpr std::array<ScalarEncoding, 21> scalar_encodings{{
    {_C_CHR, "char", 1, Reading::character},
    {_C_UCHR, "unsigned char", 1, Reading::unsigned_integer},
    {_C_SHT, "short", 2, Reading::signed_integer},
    {_C_USHT, "unsigned short", 2, Reading::unsigned_integer},
    {_C_INT, "int", 4, Reading::signed_integer},
    {_C_UINT, "unsigned int", 4, Reading::unsigned_integer},
    {_C_LNG, "int32_t", 4, Reading::signed_integer},
    {_C_ULNG, "uint32_t", 4, Reading::unsigned_integer},
    {_C_LNG_LNG, "long", 8, Reading::signed_integer},
    {_C_ULNG_LNG, "unsigned long", 8, Reading::unsigned_integer},
    {_C_INT128, "__int128", 16, Reading::opaque},
    {_C_UINT128, "unsigned __int128", 16, Reading::opaque},
    {_C_FLT, "float", 4, Reading::floating},
    {_C_DBL, "double", 8, Reading::floating},
    {_C_LNG_DBL, "long double", 16, Reading::opaque},
    {_C_BOOL, "BOOL", 1, Reading::boolean},
    {_C_CHARPTR, "char *", 8, Reading::pointer},
    {_C_SEL, "SEL", 8, Reading::pointer},
    {_C_CLASS, "Class", 8, Reading::object},
    {_C_ID, "id", 8, Reading::object},
    {_C_VOID, "void", 0, Reading::opaque},
}};

struct Shape {
  /// Its size is 0 if the encoding does not tell.
  Member whole{.type = "?", .reading = Reading::opaque};
  std::uint64_t alignment = 1;
  /// A structure's fields, flattened, with offsets from its start and names that begin with a dot.
  std::vector<Member> fields;
};

Shape shape_of(std::string_view type);

std::uint64_t take_number(std::string_view& text) {
  std::uint64_t number = 0;
  text.remove_prefix(static_cast<std::size_t>(
      std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data()));
  return number;
}

std::string_view take_quoted(std::string_view& text) {
  if (!text.starts_with('"')) return {};
  const std::string_view quoted = text.substr(1, text.find('"', 1) - 1);
  text.remove_prefix(std::min(quoted.size() + 2, text.size()));
  return quoted;
}

/// Among named fields, the quotes after '@' hold a class only if another name, or the end, comes next.
std::string_view take_field_type(std::string_view& fields) {
  const std::string_view before = fields;
  const std::string_view type = take_type(fields);
  if (!type.ends_with('"') || fields.empty() || fields.starts_with('"')) return type;
  const std::size_t length = type.find('"');
  fields = before.substr(length);
  return type.substr(0, length);
}

std::string object_type_name(std::string_view after_at_sign) {
  if (after_at_sign.starts_with(_C_UNDEF)) return "block";
  const std::string name(take_quoted(after_at_sign));
  return name.empty() || name.starts_with('<') ? "id" + name : name + " *";
}

/// `inside` is what stands between the braces.
Shape record_shape(std::string_view inside, bool is_union) {
  const std::size_t equals = std::min(inside.find('='), inside.size());
  Shape shape;
  const std::string_view tag = inside.substr(0, equals);
  shape.whole.type = tag == "?" ? (is_union ? "union" : "struct") : tag;

  std::uint64_t end = 0;
  for (std::string_view rest = inside.substr(std::min(equals + 1, inside.size())); !rest.empty();) {
    const std::string name(take_quoted(rest));
    Shape field = shape_of(take_field_type(rest));
    if (field.whole.size == 0) return {.whole = shape.whole};
    const std::uint64_t offset = is_union ? 0 : sizing::align_up(end, field.alignment);
    end = std::max(end, offset + field.whole.size);
    shape.alignment = std::max(shape.alignment, field.alignment);
    if (field.fields.empty()) field.fields.push_back(field.whole);
    for (Member& member : field.fields) {
      if (!name.empty()) member.name.insert(0, "." + name);
      member.offset += offset;
      shape.fields.push_back(std::move(member));
    }
  }
  shape.whole.size = sizing::align_up(end, shape.alignment);
  return shape;
}

Shape array_shape(std::string_view inside) {
  const std::uint64_t count = take_number(inside);
  Shape shape = shape_of(inside);
  shape.fields.clear();
  Member& array = shape.whole;
  array.type.insert(std::min(array.type.find('['), array.type.size()), "[" + std::to_string(count) + "]");
  array.size *= count;
  array.elements = std::max<std::uint64_t>(array.elements, 1) * count;
  return shape;
}

Shape pointer_shape(std::string_view pointee) {
  std::string name = pointee == "?" ? "function" : shape_of(pointee).whole.type;
  name += name.ends_with('*') ? "*" : " *";
  return {{.type = name, .size = sizeof(void*), .reading = Reading::pointer}, sizeof(void*)};
}

Shape shape_of(std::string_view type) {
  type.remove_prefix(std::min(type.find_first_not_of(type_qualifiers), type.size()));
  if (type.empty()) return {};
  const std::string_view inside = type.substr(1, type.size() - 2);
  switch (type.front()) {
    case _C_STRUCT_B: return record_shape(inside, false);
    case _C_UNION_B: return record_shape(inside, true);
    case _C_ARY_B: return array_shape(inside);
    case _C_PTR: return pointer_shape(type.substr(1));
    default: break;
  }
  const auto* scalar = std::ranges::find(scalar_encodings, type.front(), &ScalarEncoding::code);
  if (scalar == scalar_encodings.end()) return {};
  const std::string name = scalar->code == _C_ID ? object_type_name(type.substr(1)) : scalar->name;
  return {{.type = name, .size = scalar->size, .reading = scalar->reading},
          std::max<std::uint64_t>(scalar->size, 1)};
}

/// The metadata gives only the byte that holds the first bit, and says nothing of the sign.
Member bit_field_member(const objc_ivar& ivar, std::string_view width, const std::vector<Member>& before) {
  Member member{.type = "bit-field", .offset = *ivar.offset, .reading = Reading::unsigned_integer};
  member.bit_width = static_cast<std::uint16_t>(take_number(width));
  if (!before.empty() && before.back().bit_width != 0) {
    const std::uint64_t previous_end =
        before.back().offset * 8 + before.back().first_bit + before.back().bit_width;
    if (previous_end / 8 == member.offset) member.first_bit = previous_end % 8;
  }
  member.size = (member.first_bit + member.bit_width + 7U) / 8;
  return member;
}

}  // namespace

void append_members(const objc_ivar& ivar, std::vector<Member>& members) {
  const std::string name = ivar.name == nullptr ? "" : ivar.name;
  const std::string_view type = ivar.type;
  if (type.starts_with(_C_BFLD)) {
    members.push_back(bit_field_member(ivar, type.substr(1), members));
    members.back().name = name;
    return;
  }
  Shape shape = shape_of(type);
  if (shape.whole.size != ivar.size || (!shape.fields.empty() && shape.alignment != ivar.alignment())) {
    shape = {{.type = shape.whole.type, .size = ivar.size, .reading = Reading::opaque}};
  }
  if (shape.fields.empty()) shape.fields.push_back(shape.whole);
  for (Member& member : shape.fields) {
    member.name.insert(0, name);
    member.offset += *ivar.offset;
    members.push_back(std::move(member));
  }
}

}  // namespace ivarfit::runtime
