#include "source/measure.h"

#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "source/reader.h"
#include "support/error.h"

namespace ivarfit::source {
namespace {

// A line of the text that we wrapped around the subject would mean nothing to the user, so these leave it
// out.
std::string explanation_of(const Doubt& doubt) {
  const bool in_wrapper = doubt.location.file == snippet_path && !doubt.cause.empty();
  return (in_wrapper ? doubt.cause : doubt.reason) + (doubt.remedy.empty() ? "" : "; " + doubt.remedy);
}

std::string explanation_of(const FileResult& result) {
  return result.first_snippet_error.empty() ? result.first_error : result.first_snippet_error;
}

}  // namespace

Measure measure(std::string_view text, Target target, SourceOptions options) {
  const llvm::StringRef subject = llvm::StringRef(text).trim().rtrim("; ");
  if (subject.empty()) throw Error("sizeof needs a type or an expression, such as 'CGRect'");
  // A definition gives the type that it defines. C++ allows none inside __typeof__.
  const bool defines =
      subject.contains('{') && (subject.starts_with("struct") || subject.starts_with("union") ||
                                subject.starts_with("enum") || subject.starts_with("class"));
  const std::string declaration =
      defines ? fmt::format("typedef {}\n ivarfit_subject;", subject.str())
              : fmt::format("typedef __typeof__({}\n) ivarfit_subject;", subject.str());
  // As a member, the subject gets the same audit as any field.
  const FileResult result = Reader(target, std::move(options), {}, {})
                                .read_snippet(declaration +
                                              "\nstruct ivarfit_probe { char size[sizeof(ivarfit_subject)]; "
                                              "char alignment[_Alignof(ivarfit_subject)]; };\n");

  const auto probe = std::ranges::find(result.report.types, "ivarfit_probe", &Type::name);
  if (probe == result.report.types.end() || probe->certainty() != Certainty::exact ||
      probe->fields.size() != 2) {
    const bool explained = probe != result.report.types.end() && !probe->doubts.empty();
    throw Error("cannot measure '{}': {}", subject.str(),
                explained ? explanation_of(probe->doubts.front()) : explanation_of(result));
  }
  return {probe->fields[0].size, probe->fields[1].size};
}

}  // namespace ivarfit::source
