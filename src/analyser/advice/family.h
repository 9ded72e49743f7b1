#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/model.h"

// What a change to one class does to it and to the classes below it.
namespace ivarfit::advice {

struct SizeChange {
  std::uint64_t before = 0;
  std::uint64_t after = 0;

  bool operator==(const SizeChange&) const = default;
};

/// A type's unaligned size, today and after a change. Where `after` depends on something that the inputs do
/// not show, it is the worst case.
struct Effect {
  const Type* type = nullptr;
  std::uint64_t before = 0;
  std::uint64_t after = 0;
  /// A Swift value's, which decides its stride.
  std::uint32_t alignment_after = 1;
  /// See changes_over_estimate(). It is worked out for the changed class alone.
  std::vector<SizeChange> over_estimate;
};

struct Forecast {
  /// The changed type, then each subclass whose size changes.
  std::vector<Effect> effects;
  /// Subclasses that the change may reach, and whose layout is not known well enough to replay.
  std::vector<const Type*> unchecked;
};

/// The offsets at which the compiler may have believed a class's superclass to end. Source gives one.
struct StartRange {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
};

/// A report's classes as a tree. A base of unknown size is taken to end where the compiler saw it end.
class Family {
 public:
  explicit Family(const Report& report);

  [[nodiscard]] const Report& report() const { return report_; }
  [[nodiscard]] const Type* superclass(const Type& type) const { return report_.superclass_of(type); }
  [[nodiscard]] std::span<const Type* const> subclasses(const Type& type) const {
    return node(type).subclasses;
  }
  [[nodiscard]] std::uint64_t inherited(const Type& type) const { return node(type).inherited; }
  [[nodiscard]] std::uint64_t size(const Type& type) const { return node(type).size; }
  /// The length of the longest chain of classes that it is part of.
  [[nodiscard]] std::size_t chain_length(const Type& type) const {
    return node(type).depth + node(type).height;
  }
  /// Whether the file that implements it implements a class below it too.
  [[nodiscard]] bool shares_file(const Type& type) const { return node(type).shares_file; }
  [[nodiscard]] StartRange starts(const Type& type) const;

  /// `changed` is `type` as it would be, with `resolved.unaligned_size` set. `relocated` says that its
  /// implementation moves to another file.
  [[nodiscard]] Forecast forecast(const Type& type, const Type& changed, bool relocated) const;

  /// Longer chains get no advice, since checking one takes time in proportion to its length squared.
  static constexpr std::size_t longest_chain = 100;

 private:
  struct Node {
    std::vector<const Type*> subclasses;
    std::uint64_t inherited = 0;
    std::uint64_t size = 0;
    std::size_t depth = 0;
    std::size_t height = 1;
    bool shares_file = false;
  };

  [[nodiscard]] const Node& node(const Type& type) const { return nodes_[index_of(type)]; }
  [[nodiscard]] std::size_t index_of(const Type& type) const {
    return static_cast<std::size_t>(&type - report_.types.data());
  }
  void measure(const Type& type);

  const Report& report_;
  std::vector<Node> nodes_;
};

/// The largest unaligned size that a class can have over a superclass of size `inherited`, when it is
/// compiled at any of `starts`.
std::uint64_t worst_size(const Type& type, Target target, StartRange starts, std::uint64_t inherited);

}  // namespace ivarfit::advice
