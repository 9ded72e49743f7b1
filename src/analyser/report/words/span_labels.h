#pragma once

#include <string>

#include "layout/spans.h"

namespace ivarfit::report {

/// The words for one span of a layout, shared by every format.
struct SpanLabel {
  /// "8", or "8:3" for a bit-field that starts at bit 3.
  std::string offset;
  /// "4", or "3 bits".
  std::string size;
  /// Empty for a gap.
  std::string type;
  /// A field's name, or what kind of gap it is.
  std::string name;
  std::string remark;
};

SpanLabel label_of(const Span& span, Target target);

}  // namespace ivarfit::report
