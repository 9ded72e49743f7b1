#include "runtime/classes/type_encoding.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <vector>

#include "runtime/classes/abi.h"

namespace ivarfit::runtime {
namespace {

/// The end of the group that opens at `start`.
std::size_t end_of_group(std::string_view text, std::size_t start, char open, char close) {
  int depth = 0;
  for (std::size_t at = start; at < text.size(); ++at) {
    if (text[at] == open) ++depth;
    if (text[at] == close && --depth == 0) return at + 1;
  }
  return text.size();
}

/// An object may be followed by its class in quotes, and a block by its signature in angle brackets.
std::size_t end_of_object(std::string_view text, std::size_t after_at_sign) {
  const std::string_view rest = text.substr(after_at_sign);
  if (rest.starts_with("?<")) return end_of_group(text, after_at_sign + 1, '<', '>');
  if (rest.starts_with('?')) return after_at_sign + 1;
  if (rest.starts_with('"')) return std::min(text.find('"', after_at_sign + 1), text.size() - 1) + 1;
  return after_at_sign;
}

std::size_t end_of_type(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    switch (text[at]) {
      case _C_PTR:
      case _C_COMPLEX: break;
      case _C_ID: return end_of_object(text, at + 1);
      case _C_ARY_B: return end_of_group(text, at, _C_ARY_B, _C_ARY_E);
      case _C_STRUCT_B: return end_of_group(text, at, _C_STRUCT_B, _C_STRUCT_E);
      case _C_UNION_B: return end_of_group(text, at, _C_UNION_B, _C_UNION_E);
      case _C_BFLD: return std::min(text.find_first_not_of("0123456789", at + 1), text.size());
      // Clang encodes a vector as nothing at all, so its frame offset comes first.
      case '0' ... '9': return at;
      default:
        if (type_qualifiers.find(text[at]) == std::string_view::npos) return at + 1;
    }
  }
  return text.size();
}

/// The result's type, then each argument's, without the frame offsets between them.
std::vector<std::string_view> signature_of(Method method) {
  std::vector<std::string_view> types;
  std::string_view rest = method == nullptr || method->types == nullptr ? "" : method->types;
  while (!rest.empty()) {
    types.push_back(take_type(rest));
    rest.remove_prefix(std::min(rest.find_first_not_of("+-0123456789"), rest.size()));
  }
  return types;
}

std::optional<std::string_view> type_at(Method method, std::size_t position) {
  const std::vector<std::string_view> types = signature_of(method);
  if (position >= types.size()) return std::nullopt;
  return types[position];
}

char* copy_type(std::optional<std::string_view> type) {
  return type ? strndup(type->data(), type->size()) : nullptr;
}

void get_type(std::optional<std::string_view> type, char* buffer, std::size_t capacity) {
  if (buffer == nullptr) return;
  std::memset(buffer, 0, capacity);
  if (type) type->copy(buffer, capacity);
}

}  // namespace

std::string_view take_type(std::string_view& encoding) {
  const std::string_view type = encoding.substr(0, end_of_type(encoding));
  encoding.remove_prefix(type.size());
  return type;
}

}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

unsigned int method_getNumberOfArguments(Method method) {
  return static_cast<unsigned int>(std::max<std::size_t>(signature_of(method).size(), 1) - 1);
}

char* method_copyReturnType(Method method) { return copy_type(type_at(method, 0)); }

char* method_copyArgumentType(Method method, unsigned int index) {
  return copy_type(type_at(method, std::size_t{index} + 1));
}

void method_getReturnType(Method method, char* buffer, size_t capacity) {
  get_type(type_at(method, 0), buffer, capacity);
}

void method_getArgumentType(Method method, unsigned int index, char* buffer, size_t capacity) {
  get_type(type_at(method, std::size_t{index} + 1), buffer, capacity);
}
