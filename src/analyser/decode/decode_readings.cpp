#include "decode/decode_readings.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <array>

namespace ivarfit::decode {
namespace {

using object_bytes::Reading;

Reading reading_of_name(llvm::StringRef name) {
  // The first that matches the whole name counts.
  static const std::array<std::pair<llvm::Regex, Reading>, 9> patterns{{
      {llvm::Regex("^(id|Class|block|instancetype)( ?<.*>)?$|\\(\\^|^[A-Z][A-Za-z0-9_]*( ?<.*>)? ?\\*$"),
       Reading::object},
      {llvm::Regex("\\*$|\\(\\*|^(SEL|IMP)$"), Reading::pointer},
      {llvm::Regex("^(BOOL|bool|_Bool|Boolean|Bool)$"), Reading::boolean},
      {llvm::Regex(
           "^(float|double|long double|CGFloat|Float(32|64)?|Double|(NS|CF)TimeInterval|CFAbsoluteTime)$"),
       Reading::floating},
      {llvm::Regex("^(signed )?char$"), Reading::character},
      {llvm::Regex("^unsigned( |$)|^(uint([0-9]+|ptr)_t|UInt[0-9]*|NSUInteger|size_t|unichar|Byte)$"),
       Reading::unsigned_integer},
      {llvm::Regex("^(signed|short|int|long)( "
                   "|$)|^(int([0-9]+|ptr)_t|S?Int[0-9]*|NSInteger|CFIndex|ssize_t|ptrdiff_t)$"),
       Reading::signed_integer},
      {llvm::Regex("^(struct|union|class) "), Reading::opaque},
      {llvm::Regex(".*"), Reading::unknown},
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

}  // namespace

void choose_reading(object_bytes::Member& member, const Field& field) {
  llvm::StringRef name = member.type;
  // A name with parentheses, such as "int (*)[4]", is a pointer's.
  while (name.ends_with("]") && !name.contains('(')) {
    const auto [element, bound] = name.drop_back().rsplit('[');
    std::uint64_t count = 0;
    if (bound.getAsInteger(10, count)) break;
    member.elements = std::max<std::uint64_t>(member.elements, 1) * count;
    name = element;
  }
  member.reading = reading_of_name(without_qualifiers(name.str()));
  if (field.value == Value::boolean) member.reading = Reading::boolean;
  if (field.value == Value::constructed || field.record) member.reading = Reading::opaque;
  if (field.bits) {
    member.first_bit = field.bits->first;
    member.bit_width = field.bits->width;
  }
}

}  // namespace ivarfit::decode
