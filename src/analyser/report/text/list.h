#pragma once

#include <cstdint>

#include "report/selection.h"
#include "report/text/writer.h"

// One row a type, and totals.
namespace ivarfit::report {

enum class ListView : std::uint8_t {
  types,
  /// A long list of types opens with its largest modules.
  overview,
  modules,
};

void list_text(Writer& out, const Selection& types, const Report& report,
               const counts::Census* census = nullptr, ListView view = ListView::types);
void list_markdown(llvm::raw_ostream& out, const Selection& types, const Report& report,
                   const counts::Census* census = nullptr, ListView view = ListView::types);
void list_csv(llvm::raw_ostream& out, const Selection& types, const Report& report,
              const counts::Census* census = nullptr, ListView view = ListView::types);

/// The classes that were left out, and what would settle most doubts. Nothing, if there is neither.
void write_loose_ends(Writer& out, const Selection& types, const Report& report);

}  // namespace ivarfit::report
