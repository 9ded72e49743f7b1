#include "binary/dwarf/dwarf_shape.h"

#include "binary/limits.h"

namespace ivarfit::binary {
namespace {

Form form_of_base_type(Die type) {
  using namespace llvm::dwarf;
  switch (number_of(type, DW_AT_encoding).value_or(0)) {
    case DW_ATE_boolean: return Form::boolean;
    case DW_ATE_float: return Form::floating;
    case DW_ATE_signed: return Form::signed_integer;
    case DW_ATE_signed_char: return Form::character;
    case DW_ATE_unsigned:
    case DW_ATE_unsigned_char: return Form::unsigned_integer;
    default: return Form::other;
  }
}

/// An Objective-C class is marked as one. `id` and `Class` point to structs that the compiler makes up.
bool is_object(Die pointee) {
  if (!pointee) return false;
  const std::string_view name = short_name_of(pointee);
  return number_of(pointee, llvm::dwarf::DW_AT_APPLE_runtime_class) || name == "objc_object" ||
         name == "objc_class";
}

}  // namespace

Shape shape_of(Die type, unsigned depth) {
  using namespace llvm::dwarf;
  if (!type || depth > limits::nesting) return {};
  if (is_record(type)) return {Form::record};
  switch (type.getTag()) {
    case DW_TAG_base_type: return {form_of_base_type(type)};
    case DW_TAG_pointer_type: return {is_object(type_of(type)) ? Form::object : Form::pointer};
    case DW_TAG_array_type: {
      Shape shape = shape_of(type_of(type), depth + 1);
      for (const Die dimension : type.children()) shape = shape.repeated(length_of(dimension).value_or(0));
      return shape;
    }
    case DW_TAG_typedef: {
      const Shape shape = shape_of(type_of(type), depth + 1);
      // int8_t is a number, though it is a char.
      return shape.form == Form::character && !shape.is_array ? Shape{Form::signed_integer} : shape;
    }
    case DW_TAG_const_type:
    case DW_TAG_volatile_type:
    case DW_TAG_restrict_type:
    case DW_TAG_atomic_type: return shape_of(type_of(type), depth + 1);
    default: return {};
  }
}

}  // namespace ivarfit::binary
