#include "counts/swift_storage.h"

#include <llvm/ADT/StringSwitch.h>

#include <algorithm>

namespace ivarfit::counts {
namespace {

/// The bytes before a buffer's first element, on a 64-bit target; 0 for what is no buffer.
std::uint64_t storage_header_size(llvm::StringRef name) {
  name.consume_front("Swift.");
  return llvm::StringSwitch<std::uint64_t>(name)
      .Case("_ContiguousArrayStorage", 32)
      .Case("_SetStorage", 64)
      .Case("_DictionaryStorage", 72)
      .Cases("Box", "_Box", "_SwiftBox", 16)
      .Default(0);
}

/// Splits at the commas that are in no bracket.
llvm::SmallVector<llvm::StringRef, 2> generic_arguments(llvm::StringRef list) {
  llvm::SmallVector<llvm::StringRef, 2> arguments;
  while (!list.empty()) {
    int depth = 0;
    const llvm::StringRef argument = list.take_until([&depth](char character) {
      depth += static_cast<int>(character == '<' || character == '(') -
               static_cast<int>(character == '>' || character == ')');
      return character == ',' && depth <= 0;
    });
    arguments.push_back(argument.trim());
    list = list.substr(argument.size() + 1);
  }
  return arguments;
}

llvm::StringRef without_optional(llvm::StringRef name) {
  if (name.consume_front("Swift.Optional<") || name.consume_front("Optional<")) name.consume_back(">");
  return name.rtrim('?');
}

/// The keys that are not the project's own are nearly always strings, UUIDs or one word.
std::uint64_t element_stride(llvm::StringRef name, const Type* type) {
  if (type == nullptr) return name.ends_with("String") || name.ends_with("UUID") ? 16 : 8;
  return type->is_class() ? 8 : std::max<std::uint64_t>(type->stride(), 1);
}

}  // namespace

std::vector<StorageShare> share_storage(const CountRow& row, const RowMatcher& matcher) {
  auto [name, arguments] = llvm::StringRef(row.name).split('<');
  const std::uint64_t header = storage_header_size(name);
  if (header == 0 || !row.bytes || !arguments.consume_back(">")) return {};

  std::vector<StorageShare> shares;
  std::uint64_t all_strides = 0;
  std::uint64_t own_strides = 0;
  for (const llvm::StringRef argument : generic_arguments(arguments)) {
    const Type* element = matcher.find_argument(without_optional(argument));
    all_strides += element_stride(argument, element);
    if (element == nullptr) continue;
    shares.push_back({element, element_stride(argument, element)});
    own_strides += shares.back().bytes;
  }
  const std::uint64_t room = *row.bytes - std::min(*row.bytes, header * row.count);
  std::uint64_t left = *row.bytes;
  for (StorageShare& share : shares) {
    const double part = static_cast<double>(share.bytes) / static_cast<double>(own_strides);
    share.bytes = &share == &shares.back()
                      ? left
                      : std::min(left, static_cast<std::uint64_t>(part * static_cast<double>(*row.bytes)));
    left -= share.bytes;
    share.places = name.ends_with("Box") ? row.count : room / all_strides;
  }
  return shares;
}

}  // namespace ivarfit::counts
