#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "swift/layout/aggregates.h"
#include "swift/layout/leaves.h"
#include "swift/layout/resolver.h"

// Lays out Swift types. Each type is laid out once and remembered, so the work is linear in the number of
// types. Nothing fails: what cannot be sized is a lower bound with a doubt, which passes to all that holds
// it. Inside, a cycle or a type past a limit throws, and is caught at the stored property that led to it;
// what lay between is not remembered, so no result depends on the order of the questions.
namespace ivarfit::swift {

struct PlacedField {
  /// Null for a tuple's element.
  const Property* property = nullptr;
  /// With the generic arguments in.
  TypeRef type = nullptr;
  const Layout* layout = nullptr;
  std::uint64_t offset = 0;
};

struct PlacedCase {
  const Case* declared = nullptr;
  /// With the generic arguments in, or null.
  TypeRef payload = nullptr;
  /// What the enum holds for it: one reference, if it is indirect.
  const Layout* layout = nullptr;
};

/// A type's layout with its parts: for a class, that of an instance.
struct Anatomy {
  Layout whole;
  std::vector<PlacedField> fields;
  std::vector<PlacedCase> cases;
  Tag tag;
  /// For a class, where the compiler takes its superclass to end.
  std::uint64_t start = 0;
  /// Its parts add up to `whole`. Otherwise that is the compiler's stored answer, and they do not explain it.
  bool adds_up = true;
};

/// Whether the figures that the compiler stored win. Ignoring them checks the engine against them.
enum class StoredFigures : std::uint8_t { win, ignored };

class Engine {
 public:
  Engine(Universe& universe, Target target, StoredFigures stored = StoredFigures::win)
      : resolver_(universe, target), leaves_(target), stored_(stored) {}

  Resolver& resolver() { return resolver_; }

  /// As a stored property: one reference, for a class. It lives as long as the engine.
  const Layout& layout_of(TypeRef type);
  Anatomy anatomy_of(const Instance& instance);
  Anatomy anatomy_of_tuple(TypeRef tuple);
  /// The enum as it would be with other cases.
  Layout layout_with(const Instance& instance, std::span<const Case> cases);

 private:
  const Layout& remembered(TypeRef type);
  Layout compute(TypeRef type);
  Layout nominal(TypeRef type);
  Layout metatype(TypeRef type);
  Layout owned(TypeRef type);
  Layout repeated(TypeRef type);
  Layout member(TypeRef type);
  Layout existential(TypeRef type, bool of_metatype);
  void add_constraint(TypeRef member, Constraints& constraints, Layout& doubts);

  Anatomy value(const Instance& instance);
  Anatomy record(const Instance& instance, std::uint64_t start);
  Anatomy enumeration(const Instance& instance, std::span<const Case> cases);
  Anatomy object(const Instance& instance);
  const Layout& superclass_layout(const Instance& instance);
  const Layout& field_layout(const Property& property, TypeRef type);
  void apply_stored(const Declaration& declaration, Anatomy& anatomy);

  const Doubt* keep(Doubt doubt) { return &doubts_.emplace_back(std::move(doubt)); }
  const Layout& keep(Layout layout) { return others_.emplace_back(std::move(layout)); }
  Layout unknown(Code code, std::string reason, std::string remedy = {});
  Layout hidden(const Declaration& declaration);

  Resolver resolver_;
  Leaves leaves_;
  StoredFigures stored_;
  /// Empty while the type is being laid out.
  std::unordered_map<TypeRef, std::optional<Layout>> layouts_;
  std::unordered_map<TypeRef, Layout> objects_;
  std::deque<Layout> others_;
  std::deque<Doubt> doubts_;
  std::uint32_t depth_ = 0;
  std::uint32_t instances_left_ = 0;
};

}  // namespace ivarfit::swift
