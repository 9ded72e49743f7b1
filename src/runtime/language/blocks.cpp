// Moving blocks and __block variables from the stack to the heap, and freeing them.
#include <Block.h>
#include <objc/objc-internal.h>

#include <cstdlib>
#include <cstring>

#include "runtime/bridge.h"
#include "runtime/language/block_layout.h"
#include "runtime/objects/freed_objects.h"
#include "runtime/support/fatal.h"

namespace ivarfit::runtime {
namespace {

// What the compiler's helpers pass as `kind`. Any other value comes from a __block variable's own helper, and
// means a plain assignment: without ARC, such a variable does not own what it holds.
constexpr int captured_object = 3;
constexpr int captured_block = 7;
constexpr int captured_variable = 8;
constexpr int captured_weakly = 16;

BlockLiteral* as_block(const void* block) { return static_cast<BlockLiteral*>(const_cast<void*>(block)); }

template <typename Layout>
Layout* heap_copy(const Layout* original, std::size_t size) {
  void* copy = nano::allocate(size);
  if (copy == nullptr) fatal("no memory to copy a block of %zu bytes", size);
  return static_cast<Layout*>(std::memcpy(copy, static_cast<const void*>(original), size));
}

BlockVariable* retain_variable(BlockVariable* original) {
  BlockVariable* current = original->forwarding;
  if (current->flags.has(BlockFlags::on_heap)) {
    current->flags.try_retain();
    return current;
  }
  BlockVariable* copy = heap_copy(original, original->size);
  // One reference is the block's, and one belongs to the scope that declared the variable.
  copy->flags.become_heap_copy(2);
  copy->forwarding = copy;
  original->forwarding = copy;
  if (original->flags.has(BlockFlags::has_helpers)) original->keep(copy, original);
  return copy;
}

void release_variable(BlockVariable* variable) {
  variable = variable->forwarding;
  if (!variable->flags.has(BlockFlags::on_heap) || !variable->flags.release()) return;
  if (variable->flags.has(BlockFlags::has_helpers)) variable->destroy(variable);
  nano::deallocate(variable);
}

}  // namespace

bool try_retain_block(const void* block) { return as_block(block)->flags.try_retain(); }

unsigned int block_retain_count(const void* block) { return as_block(block)->flags.count(); }

}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

void* _Block_copy(const void* block) {
  BlockLiteral* original = as_block(block);
  if (original == nullptr || original->flags.has(BlockFlags::global)) return original;
  if (original->flags.has(BlockFlags::on_heap)) {
    original->flags.try_retain();
    return original;
  }
  BlockLiteral* copy = heap_copy(original, original->descriptor->size);
  copy->isa = static_cast<void*>(_NSConcreteMallocBlock);
  copy->flags.become_heap_copy(1);
  if (copy->flags.has(BlockFlags::has_helpers)) {
    try {
      copy->descriptor->copy(copy, original);
    } catch (...) {
      ivarfit::nano::deallocate(copy);
      throw;
    }
  }
  return copy;
}

void _Block_release(const void* block) {
  BlockLiteral* literal = as_block(block);
  if (literal == nullptr) return;
  auto* object = reinterpret_cast<id>(literal);
  if (literal->isa != static_cast<void*>(_NSConcreteMallocBlock)) check_not_freed(object, "over-release");
  if (!literal->flags.has(BlockFlags::on_heap) || !literal->flags.release()) return;
  if (literal->flags.has(BlockFlags::has_helpers)) literal->descriptor->dispose(literal);
  objc_destructInstance(object);
  free_object(object, class_of(object));
}

void _Block_object_assign(void* destination, const void* captured, int kind) {
  void* value = const_cast<void*>(captured);
  switch (kind) {
    case captured_object: objc_retain(static_cast<id>(value)); break;
    case captured_block: value = _Block_copy(value); break;
    case captured_variable:
    case captured_variable | captured_weakly:
      value = retain_variable(static_cast<BlockVariable*>(value));
      break;
    default: break;
  }
  *static_cast<void**>(destination) = value;
}

void _Block_object_dispose(const void* captured, int kind) {
  void* value = const_cast<void*>(captured);
  switch (kind) {
    case captured_object: objc_release(static_cast<id>(value)); break;
    case captured_block: _Block_release(value); break;
    case captured_variable:
    case captured_variable | captured_weakly: release_variable(static_cast<BlockVariable*>(value)); break;
    default: break;
  }
}

const char* _Block_signature(void* block) {
  const BlockLiteral* literal = as_block(block);
  if (literal == nullptr || !literal->flags.has(BlockFlags::has_signature)) return nullptr;
  const auto* words = reinterpret_cast<const char* const*>(literal->descriptor);
  return words[literal->flags.has(BlockFlags::has_helpers) ? 4 : 2];
}

id objc_retainBlock(id block) { return static_cast<id>(_Block_copy(block)); }
