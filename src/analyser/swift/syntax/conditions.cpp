// A condition has a value, and the doubts that the value rests on. `os(macOS) && DEBUG` rests on nothing when
// the target is iOS, and on DEBUG when it is macOS. A flag that nobody mentions is taken as not set.
#include "swift/syntax/conditions.h"

#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/VersionTuple.h>

#include <algorithm>
#include <optional>

#include "support/error.h"
#include "swift/syntax/platforms.h"

namespace ivarfit::swift::syntax {
namespace {

using Branch = Conditions::Branch;

/// More would tell the user nothing, and would make a long chain of #elseif quadratic.
constexpr std::size_t most_doubts_of_a_branch = 8;

Branch negation_of(Branch branch) {
  branch.is_taken = !branch.is_taken;
  return branch;
}

Branch conjunction_of(Branch one, const Branch& other) {
  if (!one.is_taken && one.doubts.empty()) return one;
  if (!other.is_taken && other.doubts.empty()) return other;
  if (one.is_taken) one.directive = other.directive;
  one.is_taken = one.is_taken && other.is_taken;
  for (const Doubt& doubt : other.doubts) {
    if (one.doubts.size() < most_doubts_of_a_branch && std::ranges::count(one.doubts, doubt) == 0)
      one.doubts.push_back(doubt);
  }
  return one;
}

class ConditionParser {
 public:
  explicit ConditionParser(const Build& build) : build_(build) {}

  [[nodiscard]] bool is_malformed() const { return is_malformed_; }

  Branch either(Cursor& cursor) {
    Branch result = both(cursor);
    while (accept_twice(cursor, '|'))
      result = negation_of(conjunction_of(negation_of(result), negation_of(both(cursor))));
    return result;
  }

 private:
  static bool accept_twice(Cursor& cursor, char symbol) {
    return cursor.accept(symbol) && cursor.accept(symbol);
  }

  Branch both(Cursor& cursor) {
    Branch result = operand(cursor);
    while (accept_twice(cursor, '&')) result = conjunction_of(result, operand(cursor));
    return result;
  }

  Branch operand(Cursor& cursor) {
    bool is_negated = false;
    while (cursor.accept('!')) is_negated = !is_negated;
    return is_negated ? negation_of(primary(cursor)) : primary(cursor);
  }

  Branch primary(Cursor& cursor) {
    if (cursor.is('(')) {
      Cursor inside = cursor.enter();
      return either(inside);
    }
    const std::string_view name = cursor.name();
    is_malformed_ = is_malformed_ || !cursor.is_name();
    cursor.skip();
    if (cursor.is('(') && !cursor.starts_line()) return query(name, cursor.enter());
    if (name == "true" || name == "false") return {name == "true"};
    // `$Name` asks whether the compiler has a feature.
    if (name.starts_with('$')) return {name != "$Embedded"};
    return flag(name, fmt::format("the build may set {}", name));
  }

  Branch query(std::string_view function, Cursor argument) {
    const std::string_view name = argument.name();
    if (const auto answer = target_answers(build_.target, function, name)) return {*answer};
    if (function == "compiler")
      return version_test(argument, "SWIFT_COMPILER_VERSION", llvm::VersionTuple(6, 0),
                          llvm::VersionTuple(6, 99));
    if (function == "swift")
      return version_test(argument, "SWIFT_VERSION", llvm::VersionTuple(5, 10), llvm::VersionTuple(5, 10));
    if (function == "canImport") return can_import(name);
    if (function == "hasAttribute" || function == "_compiler_version" || build_.is_interface) return {true};
    if (function == "hasFeature" && name == "Embedded") return {false};
    return flag(fmt::format("{}_{}", function, name),
                fmt::format("{}({}) depends on the build", function, name));
  }

  [[nodiscard]] std::optional<std::string_view> definition_of(std::string_view name) const {
    for (const std::string& definition : build_.defines) {
      const auto [defined, value] = llvm::StringRef(definition).split('=');
      if (std::string_view(defined) == name) return value;
    }
    return std::nullopt;
  }

  [[nodiscard]] Branch flag(std::string_view name, std::string_view why, bool presumed = false) const {
    if (std::ranges::count(build_.undefines, name) > 0) return {false};
    if (definition_of(name)) return {true};
    const auto covers = [&](std::string_view pattern) {
      return pattern.ends_with('*') && name.starts_with(pattern.substr(0, pattern.size() - 1));
    };
    if (!presumed && std::ranges::count(build_.open_flags, name) == 0 &&
        std::ranges::any_of(build_.undefines, covers))
      return {false};
    return {presumed,
            {{Certainty::assumed, codes::build_setting, fmt::format("an #if decides it, and {}", why),
              fmt::format("pass -D {0} or -U {0}, as your build has it", name)}}};
  }

  [[nodiscard]] Branch can_import(std::string_view module) const {
    if (const auto answer = system_has_module(build_.target.platform, module)) return {*answer};
    const bool is_present = build_.has_module && build_.has_module(module);
    return flag(fmt::format("canImport_{}", module),
                fmt::format("the build may or may not have the module {}", module), is_present);
  }

  /// Every current build is at least at `settled`, and one that says nothing is taken to be at `presumed`.
  Branch version_test(Cursor argument, std::string_view setting, llvm::VersionTuple settled,
                      llvm::VersionTuple presumed) {
    const bool wants_older = argument.is('<');
    while (argument.is(Token::Kind::symbol)) argument.skip();
    const Cursor start = argument;
    while (!argument.done()) argument.skip();
    llvm::VersionTuple wanted;
    if (wanted.tryParse(argument.since(start))) is_malformed_ = true;
    if (build_.is_interface) return {!wants_older};
    llvm::VersionTuple stated;
    if (const auto value = definition_of(setting); value && !stated.tryParse(*value)) {
      // A language mode is a major version, and tests as the newest release of it.
      if (setting == "SWIFT_VERSION" && stated.getMinor().value_or(0) == 0)
        stated = llvm::VersionTuple(stated.getMajor(), 99);
      return {(stated < wanted) == wants_older};
    }
    if (wanted <= settled) return {!wants_older};
    return {(presumed < wanted) == wants_older,
            {{Certainty::assumed, codes::build_setting,
              fmt::format("an #if decides it, by whether the build has Swift {}", wanted.getAsString()),
              fmt::format("pass -D {}=VERSION, as your build has it", setting)}}};
  }

  const Build& build_;
  bool is_malformed_ = false;
};

}  // namespace

bool Conditions::read(Cursor& cursor) {
  const Cursor start = cursor;
  cursor.skip();
  if (start.is("#if")) {
    if (blocks_.size() >= deepest_nesting)
      throw Error("line {}: #if is limited to {} levels", start.token().line, deepest_nesting);
    blocks_.push_back({{}, branch()});
  }
  if (blocks_.empty()) return false;
  if (start.is("#endif")) {
    blocks_.pop_back();
    return true;
  }
  ConditionParser parser(build_);
  Branch own = start.is("#else") ? Branch{} : parser.either(cursor);
  own.directive = cursor.since(start);
  Block& block = blocks_.back();
  block.current = conjunction_of(block.remaining, own);
  own.directive = fmt::format("the #else of {}", own.directive);
  block.remaining = conjunction_of(block.remaining, negation_of(own));
  return !parser.is_malformed();
}

}  // namespace ivarfit::swift::syntax
