#include "support/atom.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Allocator.h>

#include <mutex>

namespace ivarfit {
namespace {

std::string_view intern(std::string_view text) {
  if (text.empty()) return {};
  struct Pool {
    std::mutex mutex;
    llvm::StringSet<llvm::BumpPtrAllocator> strings;
  };
  static auto* const pool = new Pool;
  const std::scoped_lock lock(pool->mutex);
  return pool->strings.insert(text).first->getKey();
}

}  // namespace

Atom::Atom(std::string_view text) : std::string_view(intern(text)) {}

}  // namespace ivarfit
