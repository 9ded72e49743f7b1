#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <random>

#include "support/random_source.h"
#include "support/toolchain.h"

// Random records as compilers describe them in DWARF, against the same records as read from source.
namespace ivarfit::test {
namespace {

/// Classes "C0", "C1" and so on, with bases of every kind. Each has a variable, so that it is described.
std::string random_classes(std::uint32_t seed, unsigned count) {
  std::mt19937 random(seed);
  const auto one_in = [&random](unsigned odds) { return random() % odds == 0; };
  const std::vector<std::string> members{"char {}",
                                         "short {}[3]",
                                         "int {}",
                                         "long {}",
                                         "double {}",
                                         "void *{}",
                                         "bool {}",
                                         "unsigned {} : 3",
                                         "long {} : 41",
                                         "int Root::*{}",
                                         "void (Root::*{})()",
                                         "Small {}",
                                         "Root {}",
                                         "static int {}",
                                         "alignas(16) char {}",
                                         "space::Box<short> {}",
                                         "union {{ int {0}; char {0}_bytes[5]; }}"};
  std::string text =
      "struct Root {}; enum class Small : char {};\n"
      "namespace space { template <class T> struct Box { T value; char tag; }; }\n";
  for (unsigned index = 0; index < count; ++index) {
    std::vector<std::string> bases;
    for (unsigned base = index - std::min(index, 8U); base < index; ++base) {
      if (one_in(9)) bases.push_back(fmt::format("{}C{}", one_in(4) ? "virtual " : "", base));
    }
    if (one_in(8)) bases.push_back(fmt::format("space::Box<char[{}]>", index + 1));
    std::ranges::shuffle(bases, random);
    text += fmt::format("struct C{}{}{} {{\n", index, bases.empty() ? "" : " : ", llvm::join(bases, ", "));
    if (one_in(4)) text += fmt::format("  virtual void draw{}() {{}}\n", index);
    if (one_in(3)) text += fmt::format("  C{}() {{}}\n", index);
    for (auto left = random() % 4; left > 0; --left)
      text += "  " + fmt::format(fmt::runtime(members[random() % members.size()]), fmt::format("m{}", left)) +
              ";\n";
    text += fmt::format("}} c{};\n", index);
  }
  return text;
}

/// Its size, and where each plain member and non-empty base begins.
std::string places_in(const Json& type) {
  std::string text = type["size"].dump();
  for (const Json& field : type["fields"].items()) {
    const std::string origin = field.has("origin") ? field["origin"].text() : "member";
    const bool is_spacer = field.has("bit_width") && field["name"].text().empty();
    if (origin == "base" && field["size"].number() != 0)
      text += fmt::format(" base@{}", field["offset"].number());
    if (origin != "member" || is_spacer) continue;
    text += field.has("bit_width") ? fmt::format(" {}@{}:{}", field["name"].text(),
                                                 field["bit_offset"].number(), field["bit_width"].number())
                                   : fmt::format(" {}@{}+{}", field["name"].text(), field["offset"].number(),
                                                 field["size"].number());
  }
  return text;
}

std::int64_t padding_in(const Json& type) {
  return type["breakdown"]["holes"].number() + type["breakdown"]["tail_padding"].number();
}

struct Compiler {
  Words command;
  /// The Apple target that lays records out alike.
  std::string arch;
};

class DwarfDifferential : public BinaryTest {
 protected:
  void expect_agreement(const std::string& source, const Compiler& compiler, std::size_t count,
                        bool is_packed) {
    std::map<std::string, Json> written;
    for (const Json& type : ivarfit_json({"show", source, "--arch", compiler.arch})["types"].items())
      written.emplace(type["name"].text(), type);
    for (const char* version : {"-gdwarf-4", "-gdwarf-5"}) {
      SCOPED_TRACE(llvm::join(compiler.command, " ") + " " + version);
      Words command = compiler.command;
      command.insert(command.end(), {version, "-w", "-fno-eliminate-unused-debug-types", "-c", source, "-o",
                                     scratch_.path("a.o")});
      output_of(command);
      std::size_t compared = 0;
      for (const Json& built : ivarfit_json({"show", scratch_.path("a.o")})["types"].items()) {
        const auto found = written.find(built["name"].text());
        if (found == written.end()) continue;
        ++compared;
        SCOPED_TRACE(found->first);
        EXPECT_EQ(built["certainty"].text(), "exact");
        EXPECT_EQ(places_in(built), places_in(found->second));
        // DWARF cannot show packing that moved nothing.
        if (!is_packed) EXPECT_EQ(built["alignment"].number(), found->second["alignment"].number());
        if (is_packed) EXPECT_EQ(padding_in(built), padding_in(found->second));
      }
      EXPECT_GE(compared, count);
      const Json changes = ivarfit_json({"diff", source, scratch_.path("a.o"), "--arch", compiler.arch});
      // Only DWARF lists a template's instances.
      for (const Json& change : changes["changes"].items())
        EXPECT_THAT(change["name"].text(), testing::HasSubstr("<")) << change["fields"].dump();
    }
  }

  static Compiler clang_for(const Machine& machine) {
    return {{llvm_tool("clang"), "-target", machine.triple}, machine.arch};
  }
};

TEST_F(DwarfDifferential, CRecords) {
  std::string text = random_records(7, 120);
  for (const Compiler& compiler : {clang_for(iphone), clang_for(old_iphone)})
    expect_agreement(scratch_.write("a.c", text), compiler, 120, true);
  // Linux aligns a vector of 32 bytes to 32, and Apple's systems to 16.
  text.replace(text.find("vector_size(32)"), 15, "vector_size(16)");
  expect_agreement(scratch_.write("a.c", text), {{"gcc"}, "x86_64"}, 120, true);
}

TEST_F(DwarfDifferential, CxxClasses) {
  const std::string source = scratch_.write("a.cpp", random_classes(11, 120));
  for (const Compiler& compiler : {clang_for(iphone), clang_for(watch), Compiler{{"g++"}, "x86_64"}})
    expect_agreement(source, compiler, 120, false);
}

}  // namespace
}  // namespace ivarfit::test
