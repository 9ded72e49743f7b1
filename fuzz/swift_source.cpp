#include <cstdint>
#include <string>

#include "print_report.h"
#include "source/text/exports.h"
#include "support/error.h"
#include "swift/describe/describe.h"
#include "swift/source/reader.h"
#include "swift/syntax/objc_names.h"
#include "swift/syntax/parser.h"

// Swift source from text to report. The same text serves as the project's header.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ivarfit;
  const std::string text(reinterpret_cast<const char*>(data), size);
  swift::syntax::is_plainly_swift(text);
  swift::source::Sources sources{.c_exports = source::exports_of(text, "A.h")};
  if (failure_of(
          [&] { sources.files.push_back({swift::syntax::parse_file("A.swift", text, {}), "A.swift"}); }))
    return 0;
  const swift::syntax::File* const file = &sources.files.front().syntax;
  swift::syntax::objc_exports({&file, 1});
  swift::Universe universe;
  Report report;
  swift::source::declare(sources, universe, report);
  swift::add_swift_types(universe, report);
  fuzz::print_report(report);
  return 0;
}
