#include "saved/first_release.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <array>

namespace ivarfit::saved {
namespace {

Form form_of_name(llvm::StringRef name) {
  // The first that matches the whole name counts.
  static const std::array<std::pair<llvm::Regex, Form>, 9> patterns{{
      {llvm::Regex("^(id|Class|block|instancetype)( ?<.*>)?$|\\(\\^|^[A-Z][A-Za-z0-9_]*( ?<.*>)? ?\\*$"),
       Form::object},
      {llvm::Regex("\\*$|\\(\\*|^(SEL|IMP)$"), Form::pointer},
      {llvm::Regex("^(BOOL|bool|_Bool|Boolean|Bool)$"), Form::boolean},
      {llvm::Regex(
           "^(float|double|long double|CGFloat|Float(32|64)?|Double|(NS|CF)TimeInterval|CFAbsoluteTime)$"),
       Form::floating},
      {llvm::Regex("^(signed )?char$"), Form::character},
      {llvm::Regex("^unsigned( |$)|^(uint([0-9]+|ptr)_t|UInt[0-9]*|NSUInteger|size_t|unichar|Byte)$"),
       Form::unsigned_integer},
      {llvm::Regex("^(signed|short|int|long)( "
                   "|$)|^(int([0-9]+|ptr)_t|S?Int[0-9]*|NSInteger|CFIndex|ssize_t|ptrdiff_t)$"),
       Form::signed_integer},
      {llvm::Regex("^(struct|union|class) "), Form::record},
      {llvm::Regex(".*"), Form::other},
  }};
  return std::ranges::find_if(patterns, [name](const auto& pattern) { return pattern.first.match(name); })
      ->second;
}

std::string without_qualifiers(std::string name) {
  static const llvm::Regex qualifier(
      "(^|[ "
      "*])(const|volatile|restrict|__(strong|weak|unsafe_unretained|kindof)|_N(ullable|onnull|ull_"
      "unspecified))( |$)");
  static const llvm::Regex wrapper("^_Atomic\\((.*)\\)$|^Swift\\.(.*)$");
  while (qualifier.match(name)) name = qualifier.sub("\\1", name);
  return wrapper.sub("\\1\\2", llvm::StringRef(name).trim());
}

Shape shape_of_spelling(llvm::StringRef name) {
  std::vector<std::uint64_t> bounds;
  // A name with parentheses, such as "int (*)[4]", is a pointer's.
  while (name.ends_with("]") && !name.contains('(')) {
    const auto [element, bound] = name.drop_back().rsplit('[');
    if (bound.getAsInteger(10, bounds.emplace_back())) return {};
    name = element;
  }
  Shape shape{form_of_name(without_qualifiers(name.str()))};
  for (const std::uint64_t bound : bounds) shape = shape.repeated(bound);
  return shape;
}

/// Only source said how large the compiler took a superclass to be, and only DWARF gave a record an image.
Provenance provenance_of(const Type& type) {
  if (type.is_class()) return type.compiled.visible_base ? Provenance::source : Provenance::binary;
  return type.image.empty() ? Provenance::source : Provenance::dwarf;
}

}  // namespace

void FirstRelease::add_missing_facts(Type& type) {
  type.provenance = provenance_of(type);
  for (Field& field : type.fields) {
    const auto [known, is_new] = shapes_.try_emplace(field.type);
    if (is_new) known->second = shape_of_spelling(field.type);
    field.shape = known->second;
    if (!field.record) continue;
    Type record = *field.record;
    add_missing_facts(record);
    record.provenance = type.provenance;
    field.record = std::make_shared<const Type>(std::move(record));
  }
}

}  // namespace ivarfit::saved
