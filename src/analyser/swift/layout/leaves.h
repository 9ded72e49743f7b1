#pragma once

#include <optional>
#include <string_view>

#include "swift/layout/layout.h"

// The layouts of types that hold no other: numbers, references, closures and existentials.
namespace ivarfit::swift {

/// What an existential's protocols add up to.
struct Constraints {
  std::uint32_t witness_tables = 0;
  bool class_bound = false;
  /// Its values are of a class that Swift counts references to itself.
  bool native = false;
  /// It is `any Error`, which is one reference to a box.
  bool is_error = false;
};

class Leaves {
 public:
  explicit Leaves(Target target) : target_(target), word_(target.word_size()) {}

  [[nodiscard]] std::uint32_t word() const { return word_; }

  /// A pointer that is aligned and never small, such as to a Swift object or to metadata.
  [[nodiscard]] Layout pointer() const;
  /// An Objective-C object may be a tagged pointer, which uses every bit.
  [[nodiscard]] Layout foreign_reference() const;
  /// A pointer to code, or a reference about whose bits nothing is promised.
  [[nodiscard]] Layout plain_pointer() const;
  [[nodiscard]] Layout function(Convention convention) const;
  [[nodiscard]] Layout existential(const Constraints& constraints) const;
  [[nodiscard]] Layout existential_metatype(const Constraints& constraints) const;
  /// Storage for a reference that does not keep its object alive. `strong` is the same as a plain reference.
  [[nodiscard]] Layout owned(Ownership ownership, const Layout& strong, bool native, bool optional) const;
  /// Nothing for a name that TypePool::builtin() does not list.
  [[nodiscard]] std::optional<Layout> builtin(std::string_view name) const;

 private:
  [[nodiscard]] Layout followed_by_tables(const Layout& first, std::uint32_t tables) const;

  Target target_;
  std::uint32_t word_;
};

/// A type of which nothing but `figures` is known.
Layout opaque_layout(Figures figures);

}  // namespace ivarfit::swift
