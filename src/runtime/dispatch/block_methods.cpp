// Blocks as method implementations. An IMP is bare code, so each block needs a few instructions of its own.
// They come from pages of identical trampolines, each of which finds its block one span further on. No page
// is ever both writable and executable.
#include <Block.h>
#include <objc/runtime.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstring>
#include <vector>

#include "runtime/dispatch/send.h"
#include "runtime/language/block_layout.h"
#include "runtime/support/fatal.h"
#include "runtime/support/immortal.h"
#include "runtime/support/locks.h"

namespace ivarfit::runtime {
namespace {

/// The assembly knows this distance. It is a whole number of pages of any size.
constexpr std::size_t trampoline_span = 0x10000;

struct TrampolineData {
  id block;
  IMP caller;
};
static_assert(sizeof(TrampolineData) == sizeof(ivarfit_trampoline_template));

class Trampolines {
 public:
  IMP take(const TrampolineData& data) {
    if (unused_.empty()) map_more();
    const IMP imp = unused_.back();
    unused_.pop_back();
    *find(imp) = data;
    return imp;
  }

  void give_back(IMP imp) {
    *find(imp) = {};
    unused_.push_back(imp);
  }

  /// Null if `imp` is not a trampoline.
  TrampolineData* find(IMP imp) const {
    const auto address = reinterpret_cast<std::uintptr_t>(imp);
    for (const std::uintptr_t start : mappings_) {
      if (address - start < trampoline_span && address % sizeof(TrampolineData) == 0) {
        return reinterpret_cast<TrampolineData*>(address + trampoline_span);
      }
    }
    return nullptr;
  }

 private:
  void map_more() {
    void* mapping =
        mmap(nullptr, 2 * trampoline_span, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) fatal("imp_implementationWithBlock: %s", std::strerror(errno));
    auto* code = static_cast<char*>(mapping);
    for (char* next = code + trampoline_span; next != code;) {
      next -= sizeof(ivarfit_trampoline_template);
      std::memcpy(next, ivarfit_trampoline_template, sizeof(ivarfit_trampoline_template));
      unused_.push_back(reinterpret_cast<IMP>(next));
    }
    __builtin___clear_cache(code, code + trampoline_span);
    if (mprotect(code, trampoline_span, PROT_READ | PROT_EXEC) != 0) {
      fatal("imp_implementationWithBlock: %s", std::strerror(errno));
    }
    mappings_.push_back(reinterpret_cast<std::uintptr_t>(code));
  }

  std::vector<std::uintptr_t> mappings_;
  std::vector<IMP> unused_;
};

Trampolines& trampolines() {
  static Immortal<Trampolines> pool;
  return *pool;
}

IMP caller_for([[maybe_unused]] id block) {
#ifdef __x86_64__
  if (reinterpret_cast<BlockLiteral*>(block)->flags.has(BlockFlags::returns_in_memory |
                                                        BlockFlags::has_signature)) {
    return ivarfit_call_block_stret;
  }
#endif
  return ivarfit_call_block;
}

}  // namespace
}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

IMP imp_implementationWithBlock(id block) {
  if (block == nullptr) return nullptr;
  block = static_cast<id>(_Block_copy(block));
  const std::lock_guard lock(trampoline_lock);
  return trampolines().take({block, caller_for(block)});
}

id imp_getBlock(IMP imp) {
  const std::lock_guard lock(trampoline_lock);
  const TrampolineData* data = trampolines().find(imp);
  return data == nullptr ? nullptr : data->block;
}

BOOL imp_removeBlock(IMP imp) {
  std::unique_lock lock(trampoline_lock);
  const TrampolineData* data = trampolines().find(imp);
  if (data == nullptr || data->block == nullptr) return NO;
  id block = data->block;
  trampolines().give_back(imp);
  lock.unlock();
  _Block_release(block);
  return YES;
}
