#pragma once

#include "advice/advise.h"
#include "report/page/page.h"
#include "report/selection.h"

namespace ivarfit::report {

/// Adds what stands above and below the table: figures, charts, the treemap and footnotes. The page must have
/// an entry for each of `types`, in their order. `census` may be null.
void add_overview(Page& page, const Selection& types, const Report& report, const advice::Advice& advice,
                  const counts::Census* census, bool by_module);

/// Live bytes by module and type, and the rest of the heap.
Page::HeapMap heap_map_of(const Selection& types, const counts::Census& census);

/// "22.8 MB", "~22.8 MB" for an estimate, or "≥22.8 MB" for a lower bound.
std::string rounded_total(counts::Total total);

/// The sum is as sure as the less sure of the two.
counts::Total sum_of_totals(counts::Total one, counts::Total other);

}  // namespace ivarfit::report
