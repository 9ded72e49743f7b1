#pragma once

#include <llvm/ADT/SmallVector.h>

#include <algorithm>
#include <cstdint>

#include "model/model.h"
#include "sizing/alignment.h"
#include "swift/types/type_tree.h"

namespace ivarfit::swift {

inline constexpr std::uint32_t most_extra_inhabitants = 0x7FFF'FFFF;

inline constexpr std::uint64_t largest_alignment = 16;

/// A mask a byte, in memory's order. It may stop short: the bytes past its end have none.
using SpareBits = llvm::SmallVector<std::uint8_t, 16>;

/// All that Swift needs to know about a type to store it in another.
struct Layout {
  /// A lower bound, unless `is_sized()`.
  std::uint64_t size = 0;
  std::uint32_t alignment = 1;
  /// Bit patterns that no value uses. An enum with one payload spends them on its other cases.
  std::uint32_t extra_inhabitants = 0;
  /// Bits that no value uses. An enum with several payloads keeps its tag in those that they share.
  SpareBits spare;
  /// It holds a type of which only the figures are known, so it may have more spare bits than `spare`.
  bool may_have_more_spare = false;

  /// The compiler knows its size; and, if `fixed_within` names a module, only while it compiles that one.
  bool fixed = true;
  Atom fixed_within;
  /// It can be held in registers.
  bool loadable = true;
  /// Copying its bytes moves it, which is untrue of a weak reference.
  bool movable = true;

  /// The generic parameters on which its size depends.
  llvm::SmallVector<TypeRef, 1> depends_on;
  /// The first few, and always the worst. Whoever made the layout owns them.
  llvm::SmallVector<const Doubt*, 1> doubts;
  /// How many levels of types it holds by value.
  std::uint32_t nesting = 0;

  [[nodiscard]] std::uint64_t stride() const {
    return std::max<std::uint64_t>(sizing::align_up(size, alignment), 1);
  }
  [[nodiscard]] Figures figures() const { return {size, alignment, extra_inhabitants}; }
  [[nodiscard]] bool is_sized() const;

  void add_doubt(const Doubt* doubt);
  /// Takes on everything that passes from a part to the whole, which is all but figures and spare bits.
  void inherit(const Layout& part);
};

}  // namespace ivarfit::swift
