// Programs that use structs in many ways are compiled and run, before --fix and after it.
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <random>
#include <set>
#include <span>

#include "support/helpers.h"

namespace ivarfit::test {
namespace {

enum class Dialect : std::uint8_t { both, c, cxx };

/// `@` stands for the struct's name. Its fields are `char a; long b; char c; long d; short e;`, in a random
/// order that wastes space, and `@_show` prints them by name.
struct Way {
  /// At the top level of the file.
  std::string_view definitions;
  /// In a function that has `struct @ s`, filled in.
  std::string_view statements;
  Dialect dialect = Dialect::both;
};

constexpr Way blind_ways[] = {
    {"", "struct @ t = s; t.b += 2; @_show(&t);"},
    {"", "struct @ t = {0}; @_show(&t);"},
    {"", "struct @ t = {.b = 7}; @_show(&t);"},
    {"", "struct @ t = {.d = 7, .a = 1}, all[2] = {[1] = {.e = 2}}; @_show(&t); @_show(all + 1);",
     Dialect::c},
    {"", "struct @ *p = (struct @ *)calloc(2, sizeof *p); if (p != NULL) @_show(p + 1); free(p);"},
    {"", "struct @ *p = malloc(3 * sizeof(struct @)); p[2] = s; @_show(&p[2]); free(p);", Dialect::c},
    {"", "struct @ t; memset(&t, 0, sizeof t); @_show(&t); memcpy(&t, &s, sizeof(struct @)); @_show(&t);"},
    {"",
     "struct @ all[3] = {s, s, s}; for (size_t i = 0; i < sizeof all / sizeof all[0]; ++i) @_show(&all[i]);"},
    {"typedef struct { int n; struct @ item; } @_box;", "@_box box = {4, s}; @_show(&box.item);"},
    {"static void @_twice(long *n) { *n *= 2; }", "@_twice(&s.b); long *d = &s.d; ++*d; @_show(&s);"},
    {"static struct @ @_same(struct @ t) { return t; }", "printf(\"%ld\\n\", @_same(s).d);"},
    {"#define @_B(p) ((p)->b)", "printf(\"%ld\\n\", @_B(&s));"},
    {"", "\n#ifdef NEVER\nprintf(\"%d\", s.a);\n#endif\n"},
    {"static int @_by_b(const void *x, const void *y) { return (int)(((const struct @ *)x)->b - ((const "
     "struct @ *)y)->b); }",
     "struct @ all[2] = {s, s}; all[0].b = 99; qsort(all, 2, sizeof all[0], @_by_b); @_show(all);"},
    {"template <class T> T @_copy(const T &t) { return t; }", "auto t = @_copy(s); @_show(&t);",
     Dialect::cxx},
    {"", "@ *p = new @{}; *p = s; [&] { @_show(p); }(); delete p;", Dialect::cxx},
};

constexpr Way observing_ways[] = {
    {"", "struct @ t = {1, 2, 3, 4, 5}; @_show(&t);"},
    {"#define @_MAKE(T, ...) ((T){__VA_ARGS__})",
     "struct @ t = @_MAKE(struct @, 1, 2, 3, 4, 5); @_show(&t);"},
    {"typedef struct { int n; struct @ item; } @_outer;", "@_outer o = {9, 1, 2, 3, 4, 5}; @_show(&o.item);"},
    {"", "struct @ all[] = {1, 2, 3, 4, 5, 6, 7}; @_show(all); @_show(all + 1);"},
    {"", "struct @ t = {.b = 1, 2}; @_show(&t);", Dialect::c},
    {"", "__typeof__(s) t = {1, 2, 3, 4, 5}; @_show(&t);"},
    {"static int @_next(void) { static int n; return ++n; }",
     "struct @ t = {.a = @_next(), .b = @_next(), .c = @_next(), .d = @_next(), .e = @_next()}; @_show(&t);",
     Dialect::c},
    {"", "printf(\"%zu\\n\", sizeof s);"},
    {"", "char buffer[sizeof(struct @)]; printf(\"%zu\\n\", sizeof buffer);"},
    {"typedef char @_check[sizeof(struct @) >= 32 ? 1 : -1];", ""},
    {"", "printf(\"%zu %zu %zu\\n\", offsetof(struct @, b), offsetof(struct @, c), offsetof(struct @, d));"},
    {"", "dump(&s, 24);"},
    {"", "const void *p = &s; printf(\"%ld %ld\\n\", ((const long *)p)[1], ((const long *)p)[2]);"},
    {"", "long raw[8] = {1, 2, 3, 4, 5}; @_show((struct @ *)raw);"},
    {"", "long raw[8] = {1, 2, 3, 4, 5}; memcpy(&s, raw, sizeof s); @_show(&s);"},
    {"", "memset(&s, 0, 17); @_show(&s);"},
    {"union @_view { struct @ fields; long words[3]; };", "union @_view v; v.fields = s; dump(v.words, 24);"},
    {"", "printf(\"%td %td\\n\", (char *)&s.d - &s.a, &s.c - &s.a);"},
    {"", "printf(\"%d %d\\n\", &s.a < &s.c, (uintptr_t)&s.b < (uintptr_t)&s.e);"},
    {"", "memset(&s.a, 0, 9); @_show(&s);"},
    {"static long @_second(const char *first) { return first[8]; }", "printf(\"%ld\\n\", @_second(&s.a));"},
    {"", "dump(&s.a, 16);"},
    {"", "\n#ifdef __linux__\nstruct @ t = {1, 2, 3, 4, 5}; @_show(&t);\n#endif\n"},
    {"", "struct @ t = {\n#ifdef __linux__\n1, 2, 3, 4, 5\n#else\n0\n#endif\n}; @_show(&t);"},
    {"", "struct @ t = {1, EPROTO - EPROTO, 3, 4, 5}; @_show(&t);"},
    {"", "fwrite(&s, 1, 24, stdout);"},
    {"template <class T> T @_make() { return T{1, 2, 3, 4, 5}; }", "@ t = @_make<@>(); @_show(&t);",
     Dialect::cxx},
    {"static @ @_listed() { return {1, 2, 3, 4, 5}; }", "@ t = @_listed(); @_show(&t);", Dialect::cxx},
    {"", "auto [p, q, r, t, u] = s; printf(\"%ld %ld %ld\\n\", (long)q, (long)r, (long)t);", Dialect::cxx},
    {"", "@ t(1, 2, 3, 4, 5); @_show(&t);", Dialect::cxx},
    {"", "s = {1, 2, 3, 4, 5}; @_show(&s);", Dialect::cxx},
    {"struct @_derived : @ { int n; };", "@_derived t{{1, 2, 3, 4, 5}, 6}; @_show(&t);", Dialect::cxx},
    {"", "std::vector<@> all; all.push_back({1, 2, 3, 4, 5}); @_show(&all[0]);", Dialect::cxx},
    {"", "std::optional<@> one{{1, 2, 3, 4, 5}}; @_show(&*one);", Dialect::cxx},
    {"", "dump(reinterpret_cast<char(&)[24]>(s), 24);", Dialect::cxx},
};

std::string named(std::string_view text, const std::string& name) {
  return llvm::join(llvm::split(text, '@'), name);
}

/// Each observing way gets a struct to itself, so that no other use can hide a miss. So does each blind way,
/// and then come mixtures of them.
class Program {
 public:
  Program(Dialect dialect, std::uint32_t seed) : dialect_(dialect), dice_(seed) {
    for (const Way& way : observing_ways) add({&way, &any_blind_way()});
    first_blind_ = names.size();
    for (const Way& way : blind_ways) add({&way});
    for (int mixture = 0; mixture < 8; ++mixture) add({&any_blind_way(), &any_blind_way(), &any_blind_way()});
  }

  void write(const Scratch& scratch) const {
    const bool is_c = dialect_ == Dialect::c;
    std::string includes = is_c ? "" : "#include <optional>\n#include <vector>\n";
    for (const char* header : {"errno", "stddef", "stdint", "stdio", "stdlib", "string"})
      includes += fmt::format("#include <{}.h>\n", header);
    scratch.write("project/types.h", includes + "void dump(const void *bytes, int count);\n" + header_);
    scratch.write(is_c ? "project/show.c" : "project/show.cpp",
                  "#include \"types.h\"\nvoid dump(const void *bytes, int count) {\n"
                  "  for (int i = 0; i < count; ++i) printf(\"%d \", ((const char *)bytes)[i]);\n}\n" +
                      shows_);
    scratch.write(is_c ? "project/main.c" : "project/main.cpp",
                  fmt::format("#include \"types.h\"\n{}int main(void) {{\n{}}}\n", uses_, calls_));
  }

  [[nodiscard]] std::span<const std::string> blind_names() const {
    return std::span(names).subspan(first_blind_);
  }

  std::vector<std::string> names;

 private:
  const Way& any_blind_way() {
    const Way& way = blind_ways[dice_() % std::size(blind_ways)];
    return is_spoken(way) ? way : any_blind_way();
  }
  [[nodiscard]] bool is_spoken(const Way& way) const {
    return way.dialect == Dialect::both || way.dialect == dialect_;
  }

  void add(std::vector<const Way*> ways) {
    if (!is_spoken(*ways.front())) return;
    const std::string& name = names.emplace_back(fmt::format("S{}", names.size()));
    constexpr std::array orders{"char a; long b; char c; long d; short e;",
                                "char a; long d; short e; long b; char c;",
                                "char a; long b; short e; long d; char c;"};
    header_ += named(
        fmt::format("struct @ {{ {} }};\nvoid @_show(const struct @ *s);\n", orders.at(dice_() % 3)), name);
    shows_ += named(
        "void @_show(const struct @ *s) { printf(\"@ %d %ld %d %ld %d\\n\", s->a, s->b, s->c, s->d, s->e); "
        "}\n",
        name);
    std::string body;
    std::set<const Way*> seen;
    for (const Way* way : ways) {
      if (!seen.insert(way).second) continue;
      uses_ += named(way->definitions, name) + "\n";
      body += fmt::format("  {{ {} }}\n", way->statements);
    }
    uses_ += named(fmt::format("static void @_use(void) {{\n  static struct @ s;\n"
                               "  s.a = 11; s.b = 12; s.c = 13; s.d = 14; s.e = 15;\n{}}}\n",
                               body),
                   name);
    calls_ += named("  @_use();\n", name);
  }

  Dialect dialect_;
  std::mt19937 dice_;
  std::size_t first_blind_ = 0;
  std::string header_;
  std::string shows_;
  std::string uses_;
  std::string calls_;
};

std::string compile_and_run(const Scratch& scratch, Dialect dialect) {
  const bool is_c = dialect == Dialect::c;
  const std::string extension = is_c ? ".c" : ".cpp";
  output_of({llvm_tool("clang"), is_c ? "--driver-mode=gcc" : "--driver-mode=g++",
             is_c ? "-std=gnu17" : "-std=gnu++20", "-w", scratch.path("project/main" + extension),
             scratch.path("project/show" + extension), "-o", scratch.path("program")});
  return output_of({scratch.path("program")});
}

TEST(FixBehaviour, ProgramsCompileAndPrintTheSame) {
  for (const auto& [dialect, seed] : {std::pair(Dialect::c, 1U), {Dialect::c, 2U}, {Dialect::cxx, 3U}}) {
    SCOPED_TRACE(seed);
    const Scratch scratch;
    const Program program(dialect, seed);
    program.write(scratch);
    const std::string before = compile_and_run(scratch, dialect);

    std::vector<std::string> command{"advise", scratch.path("project"), "--fix", "--all"};
    for (const std::string& name : program.names) command.insert(command.end(), {"--type", name});
    const Json result = ivarfit_json(command);
    EXPECT_EQ(compile_and_run(scratch, dialect), before);

    std::vector<std::string> reordered;
    for (const Json& type : result["fixed"].items()) {
      if (type["reordered"].dump() == "true") reordered.push_back(type["name"].text());
    }
    EXPECT_THAT(reordered, testing::UnorderedElementsAreArray(program.blind_names()))
        << result["declined"].dump();
  }
}

}  // namespace
}  // namespace ivarfit::test
