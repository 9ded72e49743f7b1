#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

// Blocks and __block variables, as Clang's Block ABI lays them out.
namespace ivarfit::runtime {

/// The flags word that both kinds begin with. Its low half, which the compiler leaves zero, counts the
/// references to a heap copy in steps of 2. A count that reaches the top stays there, and the copy lives on.
class BlockFlags {
 public:
  static constexpr std::uint32_t deallocating = 1;
  static constexpr std::uint32_t one_reference = 2;
  static constexpr std::uint32_t count_mask = 0xfffe;
  static constexpr std::uint32_t on_heap = 1 << 24;
  static constexpr std::uint32_t has_helpers = 1 << 25;
  static constexpr std::uint32_t global = 1 << 28;
  static constexpr std::uint32_t returns_in_memory = 1 << 29;
  static constexpr std::uint32_t has_signature = 1 << 30;

  bool has(std::uint32_t wanted) const { return (word_.load(std::memory_order_relaxed) & wanted) == wanted; }
  std::uint32_t count() const { return (word_.load(std::memory_order_relaxed) & count_mask) / one_reference; }

  void become_heap_copy(std::uint32_t references) {
    word_.store((word_.load(std::memory_order_relaxed) & ~(count_mask | deallocating)) | on_heap |
                    references * one_reference,
                std::memory_order_relaxed);
  }

  /// False if the last reference has already gone.
  bool try_retain() {
    for (std::uint32_t word = word_.load(std::memory_order_relaxed); (word & deallocating) == 0;) {
      if ((word & count_mask) == count_mask) return true;
      if (word_.compare_exchange_weak(word, word + one_reference, std::memory_order_relaxed)) return true;
    }
    return false;
  }

  /// Whether that was the last reference.
  bool release() {
    for (std::uint32_t word = word_.load(std::memory_order_relaxed);;) {
      const std::uint32_t references = word & count_mask;
      if (references == 0 || references == count_mask) return false;
      const bool is_last = references == one_reference;
      const std::uint32_t released = (word - one_reference) | (is_last ? deallocating : 0);
      if (word_.compare_exchange_weak(word, released, std::memory_order_acq_rel)) return is_last;
    }
  }

 private:
  std::atomic<std::uint32_t> word_;
};

struct BlockLiteral;

struct BlockDescriptor {
  std::size_t reserved;
  std::size_t size;
  /// Present only with has_helpers. The signature follows them, or takes their place.
  void (*copy)(BlockLiteral* to, const BlockLiteral* from);
  void (*dispose)(const BlockLiteral* block);
};

/// The captured values follow.
struct BlockLiteral {
  void* isa;
  BlockFlags flags;
  std::uint32_t reserved;
  void (*invoke)();
  const BlockDescriptor* descriptor;
};

/// The variable itself follows.
struct BlockVariable {
  void* isa;
  /// Every access goes through this. Once there is a heap copy, both it and the original point at the copy.
  std::atomic<BlockVariable*> forwarding;
  BlockFlags flags;
  std::uint32_t size;
  /// Present only with has_helpers.
  void (*keep)(BlockVariable* to, BlockVariable* from);
  void (*destroy)(BlockVariable* variable);
};

}  // namespace ivarfit::runtime
