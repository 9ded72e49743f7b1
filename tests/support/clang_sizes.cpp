#include "support/clang_sizes.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "support/process.h"

namespace ivarfit::test {
namespace {

struct AssembledClass {
  std::string superclass;
  /// Of its class_ro_t: flags, instanceStart and instanceSize.
  std::vector<std::uint64_t> numbers;
  /// Of its ivar list: the entry size and the count, then each ivar's alignment exponent and size.
  std::vector<std::uint64_t> ivar_numbers;
};

void read_assembly(llvm::StringRef assembly, std::map<std::string, AssembledClass>& classes) {
  llvm::StringRef label;
  for (llvm::StringRef line : llvm::split(assembly, '\n')) {
    line = line.split(';').first.trim();
    if (line.consume_back(":")) label = line;
    const auto [table, name] = label.split("$_");
    std::uint64_t number = 0;
    if (line.consume_front(".long") && !line.trim().getAsInteger(0, number)) {
      if (table == "__OBJC_CLASS_RO_") classes[name.str()].numbers.push_back(number);
      if (label.starts_with("__OBJC_$_INSTANCE_VARIABLES_"))
        classes[name.drop_front(llvm::StringRef("INSTANCE_VARIABLES_").size()).str()].ivar_numbers.push_back(
            number);
    } else if (table == "_OBJC_CLASS_" && line.consume_front(".quad\t_OBJC_CLASS_$_")) {
      classes[name.str()].superclass = line.str();
    }
  }
}

std::uint64_t size_at_run_time(const std::map<std::string, AssembledClass>& classes,
                               const std::string& name) {
  if (name == "NSObject") return 8;
  const AssembledClass& own = classes.at(name);
  const std::uint64_t inherited = size_at_run_time(classes, own.superclass);
  std::uint64_t alignment = 1;
  for (std::size_t index = 2; index < own.ivar_numbers.size(); index += 2)
    alignment = std::max(alignment, std::uint64_t{1} << own.ivar_numbers[index]);
  std::uint64_t slide = 0;
  while (own.numbers.at(1) + slide < inherited) slide += alignment;
  return own.numbers.at(2) + slide;
}

}  // namespace

std::map<std::string, std::uint64_t> sizes_by_clang(const std::vector<std::string>& sources,
                                                    const std::string& include_folder) {
  std::vector<std::string> command{llvm_tool("clang"),
                                   "-cc1",
                                   "-triple",
                                   "arm64-apple-ios15",
                                   "-fobjc-runtime=ios-15",
                                   "-fobjc-arc",
                                   "-w",
                                   "-S",
                                   "-o",
                                   "-",
                                   "-I",
                                   include_folder};
  command.insert(command.end(), sources.begin(), sources.end());
  std::map<std::string, AssembledClass> classes;
  read_assembly(output_of(command), classes);
  std::map<std::string, std::uint64_t> sizes;
  for (const auto& [name, assembled] : classes) sizes[name] = size_at_run_time(classes, name);
  return sizes;
}

}  // namespace ivarfit::test
