#include "counts/counts.h"

#include <cstdint>
#include <cstdlib>

#include "counts/census.h"
#include "layout/chains.h"
#include "support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ivarfit;
  counts::Counts rows;
  if (failure_of([&] { rows = counts::parse_counts({reinterpret_cast<const char*>(data), size}, "input"); }))
    return 0;

  Report report{
      .types = {{.name = "Teacher", .kind = Kind::objc_class, .compiled = {8, 40}, .as_class = {"NSObject"}},
                {.name = "School.Pupil",
                 .kind = Kind::swift_class,
                 .provenance = Provenance::binary,
                 .as_class = {"UIView"}},
                {.name = "School.Mark",
                 .kind = Kind::swift_struct,
                 .provenance = Provenance::binary,
                 .compiled = {0, 9}}}};
  resolve_chains(report);
  const counts::Census census(rows, report);
  for (const Type& type : report.types) {
    if (census.total_of(type).bytes < 0 || (census.is_mismatch(type) && census.of(type).count == 0))
      std::abort();
  }
  return 0;
}
