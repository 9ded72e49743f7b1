#include <cstdint>
#include <string_view>

#include "print_report.h"
#include "saved/json_reader.h"
#include "support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ivarfit;
  Report report;
  if (!failure_of([&] { report = saved::read_json({reinterpret_cast<const char*>(data), size}, "input"); }))
    fuzz::print_report(report);
  return 0;
}
