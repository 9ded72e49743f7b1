#include "project/input_options.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include "support/error.h"

namespace ivarfit {

std::uint64_t parse_bytes(std::string_view text) {
  const llvm::Regex form("^(0x[0-9a-f]+|[0-9]+|[0-9]{1,3}([,_][0-9]{3})+) *(([kmg])(i?b)?|b|bytes?)?$",
                         llvm::Regex::IgnoreCase);
  const std::string lower = llvm::StringRef(text).trim().lower();
  llvm::SmallVector<llvm::StringRef> parts;
  if (!form.match(lower, &parts))
    throw Error("'{}' is not a whole number of bytes, such as 40, 0x28 or 16K", text);

  std::string digits = parts[1].str();
  std::erase_if(digits, [](char character) { return character == ',' || character == '_'; });
  const std::size_t shift = parts[4].empty() ? 0 : 10 * (llvm::StringRef("kmg").find(parts[4]) + 1);
  std::uint64_t count = 0;
  if (llvm::StringRef(digits).getAsInteger(digits.starts_with("0x") ? 0 : 10, count) ||
      count > sizing::largest_request >> shift) {
    throw Error("{} bytes is more than any process can address", text);
  }
  return count << shift;
}

void add_base(std::string_view assignment, InputOptions& options) {
  const auto [name, size] = llvm::StringRef(assignment).rsplit('=');
  if (name.trim().empty() || size.empty())
    throw Error("a base is CLASS=BYTES, such as UIView=480, not '{}'", assignment);
  const std::uint64_t count = parse_bytes(size);
  if (count < 4 || count > UINT32_MAX)
    throw Error("base {}: an instance has its isa at least, and is under 4 GiB", assignment);
  options.bases[name.trim().str()] = count;
}

}  // namespace ivarfit
