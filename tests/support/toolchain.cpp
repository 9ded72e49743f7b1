#include "support/toolchain.h"

#include <fmt/core.h>

#include <algorithm>

namespace ivarfit::test {
namespace {

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

std::string case_path(std::string_view name) {
  return fmt::format("{}/tests/cases/binary/{}", IVARFIT_SOURCE_DIR, name);
}

std::string BinaryTest::compile(const std::string& source, std::string_view name, Machine machine,
                                const Words& flags) const {
  std::string path = scratch_.write(name, "");
  output_of(joined(
      {llvm_tool("clang"), "-target", machine.triple, "-fobjc-arc", "-w", "-c", source, "-o", path}, flags));
  return path;
}

std::string BinaryTest::compile_text(std::string_view text, std::string_view name, Machine machine,
                                     const Words& flags) const {
  std::string path = scratch_.write(name, "");
  output_of(joined({llvm_tool("clang"), "-target", machine.triple, "-w", "-c", "-x", "objective-c", "-", "-o",
                    path},
                   flags),
            fmt::format("@interface NSObject {{ Class isa; }} @end\n{}", text));
  return path;
}

std::string BinaryTest::link(const Words& arguments, std::string_view name, Machine machine) const {
  std::string path = scratch_.write(name, "");
  output_of(joined({llvm_tool("ld64.lld"), "-dylib", "-arch", machine.arch, "-platform_version",
                    machine.linker_platform, "15", "15", "-undefined", "dynamic_lookup", "-o", path},
                   arguments));
  return path;
}

std::string BinaryTest::library(std::string_view text, std::string_view name, Machine machine) const {
  return link({compile_text(text, ".objects/library.o", machine)}, name, machine);
}

std::string BinaryTest::archive(const Words& objects, std::string_view name) const {
  std::string path = scratch_.write(name, "");
  output_of(joined({llvm_tool("llvm-libtool-darwin"), "-static", "-o", path}, objects));
  return path;
}

std::string BinaryTest::fat(const Words& slices, std::string_view name) const {
  std::string path = scratch_.write(name, "");
  output_of(joined({llvm_tool("llvm-lipo"), "-create", "-output", path}, slices));
  return path;
}

std::string BinaryTest::zip(std::string_view folder, std::string_view name, const std::string& level) const {
  std::string path = scratch_.path(name);
  output_of({"sh", "-c", R"(cd "$0" && zip -qry "$@")", scratch_.path(), level, path, std::string(folder)});
  return path;
}

std::string class_of_ivars(std::string_view name, std::string_view ivars, std::string_view superclass) {
  return fmt::format("@interface {0} : {1} @end @implementation {0} {{ {2} }} @end\n", name, superclass,
                     ivars);
}

Words listed_names(const Json& report) {
  Words names;
  for (const Json& type : report["types"].items()) names.push_back(type["name"].text());
  std::sort(names.begin(), names.end());
  return names;
}

std::map<std::string, std::string> layouts_in(const Json& report) {
  std::map<std::string, std::string> layouts;
  for (const Json& type : report["types"].items()) {
    std::string& text = layouts[type["name"].text()];
    for (const char* key :
         {"kind", "superclass", "certainty", "size", "malloc_size", "compiled", "slide", "breakdown"}) {
      if (type.has(key)) text += fmt::format("{}={} ", key, type[key].dump());
    }
    for (const Json& field : type["fields"].items()) {
      for (const char* key : {"name", "offset", "size", "bit_offset", "bit_width"}) {
        if (field.has(key)) text += field[key].dump() + " ";
      }
    }
  }
  return layouts;
}

void expect_refusal(const Outcome& outcome, const Words& words) {
  EXPECT_EQ(outcome.status, 2) << outcome.err;
  EXPECT_EQ(outcome.out, "");
  EXPECT_EQ(std::count(outcome.err.begin(), outcome.err.end(), '\n'), 1) << outcome.err;
  for (const std::string& word : words) EXPECT_THAT(outcome.err, testing::HasSubstr(word));
}

}  // namespace ivarfit::test
