#include "support/random_source.h"

#include <fmt/core.h>

#include <array>
#include <random>

namespace ivarfit::test {
namespace {

class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}

  unsigned below(std::size_t bound) { return static_cast<unsigned>(engine_() % bound); }
  bool one_in(unsigned odds) { return below(odds) == 0; }
  template <typename Items>
  auto pick(const Items& items) {
    return items[below(items.size())];
  }

 private:
  std::mt19937 engine_;
};

constexpr std::string_view minimal_foundation = R"(
typedef _Bool BOOL;
typedef long NSInteger;
__attribute__((objc_root_class)) @interface NSObject { Class isa; } @end
)";

constexpr std::string_view shared_types = R"(#import <Foundation/Foundation.h>
typedef struct { char c[3]; } Three;
typedef struct { char c[9]; } Nine;
typedef struct { double d; char c; } Padded;
typedef float Vector4 __attribute__((vector_size(16)));
typedef enum : NSInteger { ModeOff, ModeOn } Mode;
)";

std::string bit_field(Dice& dice, std::string_view name) {
  constexpr std::array<std::pair<const char*, unsigned>, 4> units{
      {{"unsigned char", 8}, {"short", 16}, {"unsigned", 32}, {"long long", 64}}};
  const auto [type, bits] = dice.pick(units);
  const unsigned width = name.empty() && dice.one_in(2) ? 0 : 1 + dice.below(dice.one_in(2) ? bits : 7);
  return fmt::format("{} {} : {}", type, name, width);
}

class ClassWriter {
 public:
  ClassWriter(Dice& dice, const ProjectShape& shape) : dice_(dice), shape_(shape) {}

  std::string ivars() {
    std::string text = " {\n";
    for (unsigned left = dice_.one_in(2) ? dice_.below(5) : 0; left > 0; --left) {
      const std::string name = fmt::format("v{}", next_name_++);
      const bool bits = shape_.bit_fields && dice_.one_in(5);
      text += fmt::format("  {};  // about {}\n",
                          bits ? bit_field(dice_, name) : fmt::format("{} {}", type(), name), name);
    }
    return text + "}\n";
  }

  std::string properties() {
    std::string text;
    for (unsigned left = dice_.below(4); left > 0; --left) {
      const std::string name = fmt::format("p{}", next_name_++);
      text += fmt::format("@property(nonatomic) {} {};  // about {}\n", type(), name, name);
      if (dice_.one_in(5))
        directives_ =
            fmt::format("@{} {};\n{}", dice_.one_in(4) ? "dynamic" : "synthesize", name, directives_);
    }
    return text;
  }

  std::string take_directives() { return std::exchange(directives_, {}); }

 private:
  std::string type() {
    constexpr std::array portable{"char",      "BOOL", "BOOL", "short",  "int",   "float", "long",   "double",
                                  "long long", "id",   "id",   "void *", "Three", "Nine",  "Padded", "Mode"};
    if (!shape_.portable && dice_.one_in(12)) return dice_.one_in(2) ? "long double" : "Vector4";
    return dice_.pick(portable);
  }

  Dice& dice_;
  const ProjectShape& shape_;
  unsigned next_name_ = 0;
  std::string directives_;
};

std::string record_member(Dice& dice, const std::vector<std::string>& earlier, unsigned index) {
  constexpr std::array scalars{
      "char",        "_Bool",  "short",           "int",     "long",    "long long", "float",   "double",
      "long double", "void *", "_Complex double", "Vector2", "Vector4", "Vector8",   "LooseInt"};
  const std::string name = fmt::format("f{}", index);
  std::string text;
  if (dice.one_in(3)) {
    const bool unnamed = dice.one_in(4);
    text = bit_field(dice, unnamed ? "" : name);
    if (unnamed) return text;
  } else {
    text = fmt::format("{} {}", !earlier.empty() && dice.one_in(8) ? dice.pick(earlier) : dice.pick(scalars),
                       name);
    if (dice.one_in(6)) text += fmt::format("[{}]", dice.below(4));
  }
  if (dice.one_in(14)) text += " __attribute__((packed))";
  if (dice.one_in(14)) text += fmt::format(" __attribute__((aligned({})))", 1U << dice.below(6));
  return text;
}

}  // namespace

RandomProject write_random_project(const Scratch& scratch, std::uint32_t seed, const ProjectShape& shape) {
  Dice dice(seed);
  ClassWriter writer(dice, shape);
  RandomProject project{.clang_include_folder = scratch.path("sdk")};
  scratch.write("sdk/Foundation/Foundation.h", minimal_foundation);
  scratch.write("project/Shared.h", shared_types);

  std::string source;
  for (unsigned index = 0; index < shape.classes; ++index) {
    const std::string name = fmt::format("C{}", index);
    const std::string superclass =
        project.classes.empty() || dice.one_in(3) ? "NSObject" : dice.pick(project.classes);
    project.classes.push_back(name);

    std::string header = fmt::format("#import \"{}.h\"\n@interface {} : {}",
                                     superclass == "NSObject" ? "Shared" : superclass, name, superclass);
    header += writer.ivars();
    header += writer.properties();
    scratch.write(fmt::format("project/{}.h", name), header + "@end\n");

    source += fmt::format("#import \"{}.h\"\n", name);
    for (unsigned left = dice.below(3); left > 0; --left) {
      source += fmt::format("@interface {} (){}", name, writer.ivars());
      source += writer.properties() + "@end\n";
    }
    source += fmt::format("@implementation {}{}", name, writer.ivars());
    source += writer.take_directives() + "@end\n";
    if ((index + 1) % shape.classes_per_file == 0 || index + 1 == shape.classes) {
      project.sources.push_back(scratch.write(fmt::format("project/{}.m", name), std::exchange(source, {})));
    }
  }
  return project;
}

std::string random_records(std::uint32_t seed, unsigned count) {
  Dice dice(seed);
  std::string text =
      "typedef float Vector2 __attribute__((vector_size(8)));\n"
      "typedef float Vector4 __attribute__((vector_size(16)));\n"
      "typedef float Vector8 __attribute__((vector_size(32)));\n"
      "typedef int LooseInt __attribute__((aligned(2)));\n";
  std::vector<std::string> nestable;
  for (unsigned index = 0; index < count; ++index) {
    const bool is_union = dice.one_in(6);
    const bool pragma = dice.one_in(5);
    const bool flexible = !is_union && dice.one_in(10);
    const std::string name = fmt::format("{} R{}", is_union ? "union" : "struct", index);
    if (pragma) text += fmt::format("#pragma pack(push, {})\n", 1U << dice.below(5));
    text += name + " {\n";
    for (unsigned member = 0, members = dice.below(8); member < members; ++member) {
      text += fmt::format("  {};\n", record_member(dice, nestable, member));
    }
    text += flexible ? "  char last;\n  long rest[];\n}" : "}";
    if (dice.one_in(7)) text += " __attribute__((packed))";
    if (dice.one_in(9)) text += fmt::format(" __attribute__((aligned({})))", 1U << dice.below(6));
    text += pragma ? ";\n#pragma pack(pop)\n" : ";\n";
    if (!flexible) nestable.push_back(name);
  }
  return text;
}

}  // namespace ivarfit::test
