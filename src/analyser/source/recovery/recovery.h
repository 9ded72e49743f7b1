#pragma once

#include <vector>

#include "source/audit/statements.h"
#include "source/frontend/compiler.h"
#include "source/recovery/guesses.h"
#include "source/sdk/prelude.h"
#include "source/sdk/swift_header.h"

namespace ivarfit::source {

/// What stands in for the declarations that one file lacks, improved from each parse to the next.
class Recovery {
 public:
  Recovery(const Prelude& prelude, const SwiftHeader& swift, Language language, NameSet wanted)
      : prelude_(prelude), swift_(swift), guesses_(language), wanted_(std::move(wanted)) {}

  /// Writes the unit's prelude and guesses.
  void prepare(Unit& unit) const;

  /// Drops what clashed with the source, and adds `wanted`. Returns whether anything changed, in which case
  /// the parse cannot be trusted.
  bool correct(const Trace& trace, NameSet wanted);

  /// Returns whether another parse could do better.
  bool learn(const Parse& parse, const std::vector<Container>& containers, bool has_doubts);

 private:
  const Prelude& prelude_;
  const SwiftHeader& swift_;
  Guesses guesses_;
  NameSet wanted_;
  NameSet hidden_;
};

}  // namespace ivarfit::source
