#include "support/atom.h"

#include <llvm/Support/Allocator.h>
#include <llvm/Support/StringSaver.h>

#include <mutex>

namespace ivarfit {
namespace {

std::string_view intern(std::string_view text) {
  if (text.empty()) return {};
  struct Pool {
    std::mutex mutex;
    llvm::BumpPtrAllocator memory;
    llvm::UniqueStringSaver strings{memory};
  };
  static auto* const pool = new Pool;
  const std::scoped_lock lock(pool->mutex);
  return pool->strings.save(llvm::StringRef(text));
}

}  // namespace

Atom::Atom(std::string_view text) : std::string_view(intern(text)) {}

}  // namespace ivarfit
