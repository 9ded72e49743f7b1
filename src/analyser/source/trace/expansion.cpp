#include "source/trace/expansion.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <string>
#include <utility>

#include "source/trace/queries.h"

namespace ivarfit::source {
namespace {

/// What stands between the parentheses of `call`. The last of `count` arguments takes the rest.
std::vector<Terms> arguments_of_call(Terms call, std::size_t count) {
  const Terms inside = call.subspan(1, std::max<std::size_t>(call.size(), 2) - 2);
  std::vector<Terms> arguments;
  std::size_t start = 0;
  for (std::size_t index = 0; index < inside.size() && arguments.size() + 1 < count; ++index) {
    if (inside[index] == "(") index = after_parentheses(inside, index) - 1;
    if (inside[index] != ",") continue;
    arguments.push_back(inside.subspan(start, index - start));
    start = index + 1;
  }
  arguments.push_back(inside.subspan(start));
  arguments.resize(count);
  return arguments;
}

class Expander {
 public:
  explicit Expander(const MacroTable& macros) : macros_(macros) {}

  std::vector<Term> expand(Terms terms) {
    std::vector<Term> result;
    for (std::size_t index = 0; index < terms.size();) index += expand_first(terms.subspan(index), result);
    return result;
  }

 private:
  /// Returns how many terms it took.
  std::size_t expand_first(Terms terms, std::vector<Term>& result) {
    const Term& first = terms.front();
    const bool is_call = terms.size() > 1 && terms[1] == "(";
    const std::size_t call_size = is_call ? after_parentheses(terms, 1) : 1;
    const auto keep = [&](std::size_t count) {
      count = std::min(count, terms.size());
      llvm::append_range(result, terms.first(count));
      return count;
    };
    if (!first.is_name || llvm::is_contained(expanding_, first.text)) return keep(1);
    if (first == "defined") return keep(is_call ? call_size : 2);
    // Only the header of a __has_include may be given by a macro.
    if (is_query(first.text))
      return keep(first.text.starts_with("__has_include") && call_size > 2 && terms[2].is_name ? 1
                                                                                               : call_size);

    MacroState macro = macros_.state_of(first.text);
    if (!macro.defined || macro.toolchain.value || macro.toolchain.definition ||
        (macro.parameters && !is_call))
      return keep(1);
    std::size_t taken = macro.parameters ? call_size : 1;
    std::vector<Term> body = substitute(macro, terms.first(taken).subspan(1));
    // `#define HAS __has_include` takes its arguments from what follows it.
    if (!macro.parameters && is_call) llvm::append_range(body, terms.first(taken = call_size).subspan(1));

    const bool is_in_doubt = !macro.flags.empty();
    if (is_in_doubt) result.push_back({"(", false, std::move(macro.flags)});
    expanding_.push_back(first.text);
    llvm::append_range(result, expand(body));
    expanding_.pop_back();
    if (is_in_doubt) result.push_back({")"});
    return taken;
  }

  std::vector<Term> substitute(const MacroState& macro, Terms call) {
    if (!macro.parameters || macro.parameters->empty()) return macro.body;
    const std::vector<Terms> arguments = arguments_of_call(call, macro.parameters->size());
    const std::vector<Term>& body = macro.body;
    std::vector<Term> result;
    for (std::size_t index = 0; index < body.size(); ++index) {
      if (body[index] == "##") continue;
      const bool joins_previous = index > 0 && body[index - 1] == "##";
      std::vector<Term> piece{body[index]};
      if (const auto parameter = std::ranges::find(*macro.parameters, body[index].text);
          parameter != macro.parameters->end()) {
        const Terms argument = arguments[static_cast<std::size_t>(parameter - macro.parameters->begin())];
        const bool is_joined = joins_previous || (index + 1 < body.size() && body[index + 1] == "##");
        const bool is_header_name = !argument.empty() && argument.front() == "<";
        piece =
            is_joined || is_header_name ? std::vector(argument.begin(), argument.end()) : expand(argument);
      }
      const bool joins = joins_previous && !piece.empty() && !result.empty() && piece.front().flags.empty();
      if (joins) result.back().text += piece.front().text;
      llvm::append_range(result, llvm::drop_begin(piece, joins ? 1 : 0));
    }
    return result;
  }

  const MacroTable& macros_;
  std::vector<std::string> expanding_;
};

}  // namespace

std::vector<Term> expand_condition(Words condition, const MacroTable& macros) {
  std::vector<Term> terms;
  for (const Word& word : condition) terms.push_back({std::string(word.text), word.is_name});
  return Expander(macros).expand(terms);
}

std::size_t after_parentheses(Terms terms, std::size_t open) {
  unsigned depth = 0;
  for (std::size_t index = open; index < terms.size(); ++index) {
    if (terms[index] == "(") ++depth;
    if (terms[index] == ")" && --depth == 0) return index + 1;
  }
  return terms.size();
}

}  // namespace ivarfit::source
