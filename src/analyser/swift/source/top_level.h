#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "swift/source/c_names.h"
#include "swift/source/symbols.h"
#include "swift/system/system_types.h"

namespace ivarfit::swift::source {

/// What the place of a name tells about the type that it means.
struct Use {
  /// How many generic arguments are written.
  std::size_t arguments = 0;
  /// Only its size as a value matters, so one class is as good as another.
  bool by_value = true;
  /// It follows an @, so it is no ordinary type.
  bool as_attribute = false;
};

/// Finds what a name means at the top level of a file.
class TopLevel {
 public:
  TopLevel(SymbolTable& table, const Universe& universe, CNames& c_names, SystemTypes& system)
      : table_(table), universe_(universe), c_names_(c_names), system_(system) {}

  /// Null if nothing declares it.
  const Declaration* find(Text name, Use use, const Unit& unit, Doubts& doubts);
  const Declaration* find_in_module(Text module, Text name, const Unit& unit, Doubts& doubts);

  /// Whether a type of the source could stand in such a place.
  static bool fits(const Symbol& symbol, Use use);
  /// Of the types that share a name and that `unit` may mean equally well, the nearest.
  static const Declaration* nearest_of(std::span<Symbol* const> rivals, Use use, const Unit& unit,
                                       Doubts& doubts);

  /// Among the types of the project's C and Objective-C headers. The name may have dots.
  const Declaration* find_in_headers(Text name);

 private:
  const Declaration* find_elsewhere(Text name, const Unit& unit, Doubts& doubts);
  /// Among the declarations whose module is not known.
  const Declaration* find_unplaced(Text name, const Unit& unit, Doubts& doubts);

  SymbolTable& table_;
  const Universe& universe_;
  CNames& c_names_;
  SystemTypes& system_;
};

/// How surely code in one file sees a declaration of another, from the surest.
enum class Reach : std::uint8_t { same_file, same_module, imported, possible, unlikely, hidden };

Reach reach_of(const Unit& from, const Unit& declared, const syntax::Head& head);

}  // namespace ivarfit::swift::source
