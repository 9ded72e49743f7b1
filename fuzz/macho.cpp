#include <cstdint>
#include <string_view>

#include "macho/reader.h"
#include "print_report.h"
#include "report/json_reader.h"
#include "support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ivarfit;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (macho::format_of(bytes) == macho::Format::other) return -1;

  macho::Findings findings;
  if (failure_of([&] {
        macho::find_in_file("input", llvm::MemoryBuffer::getMemBuffer(bytes, "", false), false, findings);
      }))
    return 0;
  macho::Reader reader;
  for (const macho::Binary& binary : findings.binaries) {
    for (const macho::Slice& slice : binary.slices) {
      if (slice.arch) reader.read(binary, slice, macho::Reader::Purpose::listing);
    }
  }
  Report report = reader.finish();
  // A report that we wrote must open again, so an Error from here is a finding.
  report::read_json(fuzz::print_report(report), "the report of the input");
  return 0;
}
