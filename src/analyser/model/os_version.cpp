#include "model/os_version.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/VersionTuple.h>

#include "support/error.h"

namespace ivarfit {

OsVersion parse_os_version(std::string_view text) {
  constexpr unsigned latest = 99;
  llvm::VersionTuple version;
  if (version.tryParse(llvm::StringRef(text).trim()) || version.getMajor() == 0 ||
      version.getMajor() > latest)
    throw Error("'{}' is not the number of a release, such as 18 or 26", text);
  return {version.getMajor(), version.getMinor()};
}

}  // namespace ivarfit
