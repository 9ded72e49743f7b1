#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/words/span_labels.h"

namespace ivarfit::report {

/// One type's bytes, as the page draws them. A look is a class of the style sheet.
struct Drawing {
  /// A superclass whose place in the object is not known to the byte.
  struct Base {
    std::string_view look;
    Atom name;
    std::string size;
  };

  struct Piece {
    std::string_view look;
    /// Absent from the first field of unknown size on.
    std::optional<std::uint64_t> first_bit;
    /// Absent for a field of unknown size.
    std::optional<std::uint64_t> bits;
    /// What Page::Panel::marked calls it.
    Atom field;
    SpanLabel label;
  };

  /// A rule across the grid.
  struct Edge {
    std::uint64_t offset = 0;
    std::string label;
  };

  struct Stretch {
    std::string_view look;
    std::uint64_t bytes = 0;
    std::string label;
  };

  /// What an enum's bytes are while it holds one case.
  struct Case {
    std::string declaration;
    std::string remark;
    std::vector<Stretch> stretches;
  };

  std::vector<Base> bases;
  std::vector<Piece> pieces;
  /// The last is the type's own end.
  std::vector<Edge> edges;
  std::vector<Case> cases;
};

Drawing drawing_of(const Type& type, const Report& report, bool with_inherited);

}  // namespace ivarfit::report
