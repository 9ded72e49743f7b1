#include "project/xcode/xcconfig.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "project/targets/node.h"

namespace ivarfit::project {
namespace {

/// Without comments, and with continued lines joined.
std::vector<std::string> logical_lines(llvm::StringRef text) {
  std::vector<std::string> lines(1);
  for (const llvm::StringRef written : llvm::split(text, text.contains('\n') ? '\n' : '\r')) {
    llvm::StringRef line = written.split("//").first.trim();
    const bool continues = line.consume_back("\\");
    lines.back() += line.str() + " ";
    if (!continues) lines.emplace_back();
  }
  return lines;
}

/// The first `=` outside a condition's brackets.
std::size_t equals_sign(llvm::StringRef line) {
  std::size_t found = line.find_first_of("=[");
  while (found != llvm::StringRef::npos && line[found] == '[')
    found = line.find_first_of("=[", line.find(']', found));
  return found;
}

class XcconfigReader {
 public:
  XcconfigReader(const ReadFile& read, Allowance& allowance) : read_(read), allowance_(allowance) {}

  void include(const std::string& path, bool optional) {
    // Xcode, too, passes over a file that includes itself.
    if (std::ranges::count(open_files_, path) > 0) return;
    const auto level = allowance_.descend();
    const std::optional<std::string> text = read_(path);
    allowance_.spend(4096 + (text ? text->size() : 0));
    if (!text) {
      if (!optional) leave_open(path);
      return;
    }
    open_files_.push_back(path);
    for (const std::string& line : logical_lines(*text)) read_line(llvm::StringRef(line).trim(), path);
    open_files_.pop_back();
  }

  Layer take() { return std::move(layer_); }

 private:
  void read_line(llvm::StringRef line, const std::string& path) {
    if (line.consume_front("#include")) {
      const llvm::StringRef name = line.split('"').second.split('"').first;
      include(path_from(llvm::sys::path::parent_path(path), name), line.starts_with("?"));
    } else if (const std::size_t equals = equals_sign(line); equals != llvm::StringRef::npos) {
      allowance_.spend(sizeof(Assignment));
      layer_.assignments.push_back(
          {line.take_front(equals).trim().str(), line.drop_front(equals + 1).rtrim("; ").trim().str()});
    }
  }

  void leave_open(const std::string& path) {
    layer_.missing_files.push_back(path);
    // The file that `pod install` writes only adds to these. Any other could replace them, and more.
    const bool only_adds = llvm::sys::path::filename(path).starts_with("Pods");
    for (const char* name : {"GCC_PREPROCESSOR_DEFINITIONS", "OTHER_CFLAGS", "OTHER_SWIFT_FLAGS"})
      layer_.assignments.push_back(only_adds ? appending(name, unknown_text)
                                             : Assignment{name, unknown_text});
    if (only_adds) return;
    for (const char* name :
         {"SWIFT_ACTIVE_COMPILATION_CONDITIONS", "CLANG_ENABLE_OBJC_ARC", "CLANG_ENABLE_MODULES",
          "GCC_OPTIMIZATION_LEVEL", "ENABLE_NS_ASSERTIONS", "GCC_PREFIX_HEADER"})
      layer_.assignments.push_back({name, unknown_text});
    for (const Platform platform :
         {Platform::ios, Platform::macos, Platform::tvos, Platform::watchos, Platform::visionos})
      layer_.assignments.push_back({deployment_setting(platform), unknown_text});
  }

  const ReadFile& read_;
  Allowance& allowance_;
  std::vector<std::string> open_files_;
  Layer layer_;
};

}  // namespace

Layer read_xcconfig(const std::string& path, const ReadFile& read, Allowance& allowance) {
  XcconfigReader reader(read, allowance);
  reader.include(path, false);
  return reader.take();
}

}  // namespace ivarfit::project
