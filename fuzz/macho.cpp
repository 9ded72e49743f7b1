#include <cstdint>
#include <string_view>

#include "binary/reader.h"
#include "print_report.h"
#include "saved/json_reader.h"
#include "support/error.h"
#include "swift/describe/describe.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ivarfit;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (binary::format_of(bytes) == binary::Format::other) return -1;

  binary::Findings findings;
  if (failure_of([&] {
        binary::find_in_file("input", llvm::MemoryBuffer::getMemBuffer(bytes, "", false), false, findings);
      }))
    return 0;
  swift::Universe universe;
  binary::Reader reader(universe);
  for (const binary::Binary& binary : findings.binaries) {
    for (const binary::Slice& slice : binary.slices) {
      if (slice.arch) reader.read(binary, slice, binary::Reader::Purpose::listing);
    }
  }
  Report report = reader.finish();
  swift::add_swift_types(universe, report);
  // A report that we wrote must open again, so an Error from here is a finding.
  saved::read_json(fuzz::print_report(report), "the report of the input");
  return 0;
}
