// Clang has already decided each #if for this parse. Here the condition is worked out once more, over ranges:
// a macro that the build may set could be anything, and __clang_major__ is 13 or more. If the result is one
// value all the same, as for `TARGET_OS_OSX && FLAG` on iOS or `__clang_major__ >= 9`, no flag matters.

#include "source/trace/conditions.h"

#include <llvm/ADT/StringSwitch.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "source/trace/expansion.h"
#include "source/trace/queries.h"

namespace ivarfit::source {
namespace {

constexpr double unbounded = 1e30;

/// With no flags and a wide range, it is a constant that was not worked out.
struct Outcome {
  double lowest = -unbounded;
  double highest = unbounded;
  std::vector<Flag> flags;

  static Outcome of(double value) { return {value, value}; }
  static Outcome of_truth(bool always, bool never) { return {always ? 1.0 : 0.0, never ? 0.0 : 1.0}; }

  [[nodiscard]] bool is_constant() const { return lowest == highest; }
  [[nodiscard]] bool is_true() const { return lowest > 0 || highest < 0; }
  [[nodiscard]] bool is_false() const { return is_constant() && lowest == 0; }
};

int precedence_of(const Term& operation) {
  return llvm::StringSwitch<int>(operation.text)
      .Cases("*", "/", "%", 10)
      .Cases("+", "-", 9)
      .Cases("<<", ">>", 8)
      .Cases("<", "<=", ">", ">=", 7)
      .Cases("==", "!=", "not_eq", 6)
      .Case("&", 5)
      .Case("^", 4)
      .Case("|", 3)
      .Cases("&&", "and", 2)
      .Cases("||", "or", 1)
      .Default(0);
}

Outcome range_of(std::string_view operation, const Outcome& left, const Outcome& right) {
  if (operation == "&&" || operation == "and")
    return Outcome::of_truth(left.is_true() && right.is_true(), left.is_false() || right.is_false());
  if (operation == "||" || operation == "or")
    return Outcome::of_truth(left.is_true() || right.is_true(), left.is_false() && right.is_false());
  if (operation == "<") return Outcome::of_truth(left.highest < right.lowest, left.lowest >= right.highest);
  if (operation == "<=") return Outcome::of_truth(left.highest <= right.lowest, left.lowest > right.highest);
  if (operation == ">" || operation == ">=") return range_of(operation == ">" ? "<" : "<=", right, left);
  const bool differ = left.highest < right.lowest || right.highest < left.lowest;
  const bool equal = left.is_constant() && right.is_constant() && !differ;
  if (operation == "==") return Outcome::of_truth(equal, differ);
  if (operation == "!=") return Outcome::of_truth(differ, equal);

  // Arithmetic is followed only where it cannot wrap round.
  if (left.lowest < 0 || right.lowest < 0 || left.highest >= unbounded || right.highest >= unbounded)
    return {};
  if (operation == "+") return {left.lowest + right.lowest, left.highest + right.highest};
  if (operation == "-") return {left.lowest - right.highest, left.highest - right.lowest};
  if (operation == "*") return {left.lowest * right.lowest, left.highest * right.highest};
  if (operation == "/" && right.lowest > 0)
    return {std::floor(left.lowest / right.highest), std::floor(left.highest / right.lowest)};
  return {};
}

Outcome resting_on(Outcome result, const Outcome& one, const Outcome& other) {
  if (result.is_constant()) return Outcome::of(result.lowest);
  merge_flags(result.flags, one.flags);
  merge_flags(result.flags, other.flags);
  return result;
}

class ConditionReader {
 public:
  ConditionReader(Terms terms, const MacroTable& macros, std::string_view file)
      : rest_(terms), macros_(macros), file_(file) {}

  /// What is left over, as after a syntax error, could change anything.
  Outcome read_all() {
    Outcome outcome = read_choice();
    while (!rest_.empty()) outcome = resting_on({}, outcome, read_choice());
    return outcome;
  }

 private:
  bool take(std::string_view text) {
    const bool is_next = !rest_.empty() && rest_.front() == text;
    if (is_next) rest_ = rest_.subspan(1);
    return is_next;
  }

  /// What is between the parentheses that come next, if any do.
  Terms take_parentheses() {
    if (rest_.empty() || rest_.front() != "(") return {};
    const Terms all = rest_.first(after_parentheses(rest_, 0));
    rest_ = rest_.subspan(all.size());
    return all.subspan(1, std::max<std::size_t>(all.size(), 2) - 2);
  }

  [[nodiscard]] Outcome read_inside(Terms terms) const {
    return ConditionReader(terms, macros_, file_).read_all();
  }

  Outcome read_choice() {
    Outcome condition = read_operations(1);
    if (!take("?")) return condition;
    Outcome if_true = read_choice();
    Outcome if_false = take(":") ? read_choice() : Outcome();
    if (condition.is_true() || condition.is_false()) return condition.is_true() ? if_true : if_false;
    return resting_on(resting_on({}, condition, if_true), if_false, {});
  }

  Outcome read_operations(int lowest_precedence) {
    Outcome left = read_operand();
    while (!rest_.empty() && precedence_of(rest_.front()) >= lowest_precedence) {
      const Term& operation = rest_.front();
      rest_ = rest_.subspan(1);
      const Outcome right = read_operations(precedence_of(operation) + 1);
      left = resting_on(range_of(operation.text, left, right), left, right);
    }
    return left;
  }

  Outcome read_operand() {
    if (rest_.empty()) return {};
    const Term& first = rest_.front();
    if (first == "(") {
      Outcome inner = read_inside(take_parentheses());
      return first.flags.empty() ? inner : resting_on({.flags = first.flags}, inner, {});
    }
    rest_ = rest_.subspan(1);
    if (first == "!" || first == "not") {
      const Outcome inner = read_operand();
      return resting_on(Outcome::of_truth(inner.is_false(), inner.is_true()), inner, {});
    }
    if (is_one_of(first.text, {"-", "+", "~"})) return resting_on({}, read_operand(), {});
    if (first == "defined") return read_defined();
    if (is_query(first.text)) return read_query(first.text);
    if (first.is_name) return read_name(first.text);
    std::uint64_t number = 0;
    return llvm::StringRef(first.text).rtrim("uUlL").getAsInteger(0, number)
               ? Outcome()
               : Outcome::of(static_cast<double>(number));
  }

  Outcome read_defined() {
    const bool in_parentheses = take("(");
    if (rest_.empty()) return {};
    const std::string& name = rest_.front().text;
    rest_ = rest_.subspan(1);
    if (in_parentheses) take(")");
    std::vector<Flag> flags = flags_of_definedness(name, macros_);
    return flags.empty() ? Outcome::of(macros_.state_of(name).defined ? 1 : 0)
                         : Outcome{0, 1, std::move(flags)};
  }

  Outcome read_query(std::string_view query) {
    std::string operand;
    std::vector<Flag> flags;
    for (const Term& term : take_parentheses()) {
      if (term != "(" && term != ")") operand += term.text;
      merge_flags(flags, term.flags);
    }
    const QueryAnswer answer = answer_query(query, operand, file_, macros_);
    merge_flags(flags, answer.flags);
    return answer.value && flags.empty() ? Outcome::of(*answer.value ? 1 : 0)
                                         : Outcome{.flags = std::move(flags)};
  }

  /// One that was not expanded.
  Outcome read_name(std::string_view name) {
    if (name == "true" || name == "false") return {};
    MacroState macro = macros_.state_of(name);
    const bool is_call = !rest_.empty() && rest_.front() == "(";
    take_parentheses();
    if (macro.toolchain.definition) macro.flags.push_back(*macro.toolchain.definition);
    if (!macro.flags.empty()) return {.flags = std::move(macro.flags)};
    if (const auto& open = macro.toolchain.value) return {open->lowest, open->highest, {open->flag}};
    return macro.defined || is_call ? Outcome() : Outcome::of(0);
  }

  Terms rest_;
  const MacroTable& macros_;
  std::string_view file_;
};

}  // namespace

std::vector<Flag> flags_of_condition(Words condition, const MacroTable& macros, std::string_view file) {
  const std::vector<Term> terms = expand_condition(condition, macros);
  Outcome outcome = ConditionReader(terms, macros, file).read_all();
  return outcome.is_true() ? std::vector<Flag>() : std::move(outcome.flags);
}

std::vector<Flag> flags_of_definedness(std::string_view name, const MacroTable& macros) {
  MacroState macro = macros.state_of(name);
  for (const std::optional<Flag>& flag : {macro.toolchain.definition, macro.toolchain.existence}) {
    if (flag) macro.flags.push_back(*flag);
  }
  return std::move(macro.flags);
}

}  // namespace ivarfit::source
