#include "driver/relocation.h"

#include <llvm/ADT/StringExtras.h>

namespace ivarfit::driver {
namespace {

bool is_in_a_name(char character) {
  return llvm::isAlnum(character) || !llvm::isASCII(character) ||
         llvm::StringRef("-_.+@~").contains(character);
}

/// For /app, neither /application nor src/app is meant, but -I/app is.
bool stands_alone(llvm::StringRef before, llvm::StringRef after) {
  if (!after.empty() && is_in_a_name(after.front())) return false;
  std::size_t start = before.size();
  while (start > 0 && (is_in_a_name(before[start - 1]) || before[start - 1] == '/')) --start;
  const llvm::StringRef word = before.drop_front(start);
  return word.empty() || (word.starts_with('-') && !word.contains('/'));
}

}  // namespace

std::string Relocation::operator()(std::string_view text) const {
  if (from.empty()) return std::string(text);
  std::string moved;
  std::size_t copied = 0;
  for (std::size_t at = text.find(from); at != std::string_view::npos;
       at = text.find(from, at + from.size())) {
    if (!stands_alone(text.substr(0, at), text.substr(at + from.size()))) continue;
    moved.append(text.substr(copied, at - copied)).append(to);
    copied = at + from.size();
  }
  return moved.append(text.substr(copied));
}

}  // namespace ivarfit::driver
