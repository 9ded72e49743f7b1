#include "report/probe.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace ivarfit::report {
namespace {

using namespace std::string_view_literals;

constexpr std::pair<std::string_view, std::string_view> probe_files[] = {
#include "probe_files.inc"
};

/// A name from a binary may hold anything, and must stay a string. Octal escapes cannot run on.
std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char character : text) {
    const bool is_plain = llvm::isAlnum(character) || character == '_' || character == '.';
    literal +=
        is_plain ? std::string(1, character) : fmt::format("\\{:03o}", static_cast<unsigned char>(character));
  }
  return literal + '"';
}

/// The superclass whose size `type` lacks, or takes from our table or from an earlier probe.
Atom base_to_measure(const Type& type, const Report& report) {
  if (type.resolved.range) return type.resolved.range->system_class;
  return report.bases.contains(type.as_class.superclass) ? type.as_class.superclass
                                                         : type.resolved.unknown_base;
}

}  // namespace

void write_probe(llvm::raw_ostream& out, const Selection& types, const Report& report) {
  std::set<std::string_view> bases;
  std::set<std::pair<std::string_view, std::string_view>> classes;
  for (const Type* type : types) {
    if (!type->is_class()) continue;
    if (const Atom base = base_to_measure(*type, report); !base.empty()) bases.insert(base);
    // A generic class has no one class in the runtime.
    const Atom runtime_name = type->as_class.runtime_name;
    if (type->swift.parameters.empty())
      classes.emplace(type->name, runtime_name.empty() ? type->name : runtime_name);
  }
  const auto [head, rest] = llvm::StringRef(probe_files[0].second).split("@BASES@");
  const auto [middle, tail] = rest.split("@CLASSES@");
  out << head;
  for (const std::string_view base : bases) out << "    " << c_string(base) << ",\n";
  out << middle;
  for (const auto& [name, runtime_name] : classes)
    out << "    {" << c_string(name) << ", " << c_string(runtime_name) << "},\n";
  out << tail;
}

}  // namespace ivarfit::report
