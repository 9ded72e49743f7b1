#include "source/audit/statements.h"

#include <algorithm>

namespace ivarfit::source {
namespace {

bool is_directive(const Trace& trace, std::size_t position, std::initializer_list<std::string_view> names) {
  return trace.text_at(position) == "@" && std::ranges::count(names, trace.text_at(position + 1)) != 0;
}

bool starts_container(const Trace& trace, std::size_t position) {
  if (is_directive(trace, position, {"interface", "implementation"})) return true;
  if (!is_directive(trace, position, {"protocol"}) || !trace.is_name_at(position + 2)) return false;
  return trace.text_at(position + 3) != ";" && trace.text_at(position + 3) != ",";
}

/// No C declaration runs across one of these.
bool is_boundary(const Trace& trace, std::size_t position) {
  return position >= trace.tokens.size() || is_directive(trace, position,
                                                         {"end", "interface", "implementation", "property",
                                                          "synthesize", "dynamic", "optional", "required"});
}

bool is_opening(std::string_view text) { return text == "(" || text == "[" || text == "{"; }
bool is_closing(std::string_view text) { return text == ")" || text == "]" || text == "}"; }

bool is_attribute(std::string_view text) {
  return text == "__attribute__" || text == "alignas" || text == "_Alignas" || text == "decltype" ||
         text == "typeof" || text == "__typeof__";
}

Member read_method(const Trace& trace, std::size_t position) {
  Member method{.kind = Member::Kind::method, .tokens = {position, position}};
  std::size_t next = position + 1;
  if (trace.text_at(next) == "(") next = after_brackets(trace, next);
  while (trace.text_at(next) == "__attribute__") next = after_brackets(trace, next + 1);
  if (trace.text_at(position) == "-") method.selector = trace.text_at(next);
  method.takes_arguments = trace.text_at(next + 1) == ":";
  while (!is_boundary(trace, next) && trace.text_at(next) != ";" && trace.text_at(next) != "{") {
    next = trace.text_at(next) == "(" ? after_brackets(trace, next) : next + 1;
  }
  method.body = next;
  if (trace.text_at(next) == ";") ++next;
  method.tokens.end = trace.text_at(next) == "{" ? after_brackets(trace, next) : next;
  return method;
}

/// A C declaration, or the use of a macro that is not defined.
TokenRange read_stray(const Trace& trace, std::size_t begin) {
  const std::size_t after_name =
      trace.text_at(begin + 1) == "(" ? after_brackets(trace, begin + 1) : begin + 1;
  const std::string_view next = trace.text_at(after_name);
  const bool call_then_word = after_name > begin + 1 && trace.is_name_at(after_name);
  if (trace.is_name_at(begin) && (next == "-" || next == "+" || call_then_word)) return {begin, after_name};
  return statement_at(trace, begin);
}

void read_members(const Trace& trace, std::size_t position, Container& container) {
  while (position < trace.tokens.size() && !starts_container(trace, position) && !container.has_end) {
    const std::string_view text = trace.text_at(position);
    if (is_directive(trace, position, {"end", "optional", "required"})) {
      container.has_end = trace.text_at(position + 1) == "end";
      position += 2;
    } else if (is_directive(trace, position, {"property", "synthesize", "dynamic"})) {
      const Member::Kind kind =
          trace.text_at(position + 1) == "property" ? Member::Kind::property : Member::Kind::synthesize;
      std::size_t end = position + 2;
      while (!is_boundary(trace, end) && trace.text_at(end) != ";")
        end = is_opening(trace.text_at(end)) ? after_brackets(trace, end) : end + 1;
      container.members.push_back({kind, {position, trace.text_at(end) == ";" ? end + 1 : end}});
      position = container.members.back().tokens.end;
    } else if (text == "-" || text == "+") {
      position = container.members.emplace_back(read_method(trace, position)).tokens.end;
    } else if (text == ";") {
      ++position;
    } else {
      container.members.push_back({Member::Kind::other, read_stray(trace, position)});
      position = container.members.back().tokens.end;
    }
  }
  container.tokens.end = position;
}

std::size_t read_angle_brackets(const Trace& trace, std::size_t position, Container& container) {
  while (trace.text_at(position) == "<") {
    container.protocols.clear();
    for (const std::size_t end = after_brackets(trace, position); position < end; ++position) {
      if (trace.is_name_at(position) && trace.text_at(position + 1) != "*")
        container.protocols.push_back(trace.text_at(position));
    }
  }
  return position;
}

Container read_container(const Trace& trace, std::size_t begin) {
  using enum Container::Kind;
  const std::string_view keyword = trace.text_at(begin + 1);
  Container container{.name = trace.text_at(begin + 2), .tokens = {begin, begin}};
  if (keyword != "interface") container.kind = keyword == "protocol" ? protocol : implementation;

  std::size_t position = read_angle_brackets(trace, begin + 3, container);
  if (trace.text_at(position) == "(") {
    container.kind = trace.text_at(position + 1) == ")" ? extension : category;
    container.protocols.clear();
    position = after_brackets(trace, position);
  } else if (trace.text_at(position) == ":") {
    container.protocols.clear();
    position += 2;
  }
  position = read_angle_brackets(trace, position, container);
  container.head = {begin, position};
  container.ivars = {position, trace.text_at(position) == "{" ? after_brackets(trace, position) : position};
  read_members(trace, container.ivars.end, container);
  return container;
}

}  // namespace

std::size_t after_brackets(const Trace& trace, std::size_t open) {
  const bool angled = trace.text_at(open) == "<";
  int depth = 0;
  std::size_t position = open;
  while (!is_boundary(trace, position)) {
    const std::string_view text = trace.text_at(position++);
    if (angled && (text == ";" || text == "{")) return position - 1;
    if (angled ? text == "<" : is_opening(text)) ++depth;
    if (angled ? text == ">" : is_closing(text)) --depth;
    if (angled && text == ">>") depth -= 2;
    if (depth <= 0) break;
  }
  return std::max(position, open + 1);
}

TokenRange statement_at(const Trace& trace, std::size_t begin) {
  bool has_parameters = false;
  bool has_initializer = false;
  std::size_t position = begin;
  do {
    const std::string_view text = trace.text_at(position);
    if (text == ";") return {begin, position + 1};
    if (text == "}") break;
    const std::string_view previous = position > begin ? trace.text_at(position - 1) : "";
    has_initializer = has_initializer || (text == "=" && previous != "operator" && !has_parameters &&
                                          trace.text_at(begin) != "template");
    has_parameters = has_parameters || (text == "(" && !is_attribute(previous));
    position = is_opening(text) ? after_brackets(trace, position) : position + 1;
    // A constructor's `a{1}, b{2} {}` and a member's `f{};` go on after their braces.
    const std::string_view next = trace.text_at(position);
    if (text == "{" && has_parameters && !has_initializer && next != "," && next != "{" && next != ";") break;
  } while (!is_boundary(trace, position));
  return {begin, std::max(position, begin + 1)};
}

std::vector<TokenRange> split_statements(const Trace& trace, TokenRange range) {
  std::vector<TokenRange> statements;
  for (std::size_t position = range.begin; position < range.end;) {
    const std::string_view text = trace.text_at(position);
    const bool is_label =
        (text == "public" || text == "private" || text == "protected") && trace.text_at(position + 1) == ":";
    if (is_label || is_directive(trace, position, {"public", "private", "protected", "package"})) {
      position += 2;
    } else if (text == ";" || text == "}") {
      ++position;
    } else {
      statements.push_back(statement_at(trace, position));
      position = statements.back().end;
    }
  }
  return statements;
}

std::size_t start_of_statement(const Trace& trace, std::size_t position) {
  for (; position > 0; --position) {
    const std::string_view previous = trace.text_at(position - 1);
    if (previous == ";" || previous == "{" || previous == "}" || is_boundary(trace, position)) break;
    if (is_directive(trace, position - 2, {"end", "public", "private", "protected", "package"})) break;
  }
  return position;
}

TokenRange with_scopes(const Trace& trace, std::size_t position) {
  TokenRange name{position, position + 1};
  while (trace.text_at(name.begin - 1) == "::" && trace.is_name_at(name.begin - 2)) name.begin -= 2;
  while (trace.text_at(name.end) == "::" && trace.is_name_at(name.end + 1)) name.end += 2;
  return name;
}

std::string spelling_of(const Trace& trace, TokenRange range) {
  std::string text;
  for (const Token& token : trace.tokens_in(range)) text += token.text;
  return text;
}

std::vector<Container> find_containers(const Trace& trace) {
  std::vector<Container> containers;
  for (std::size_t position = 0; position < trace.tokens.size();) {
    if (starts_container(trace, position)) {
      position = containers.emplace_back(read_container(trace, position)).tokens.end;
    } else {
      ++position;
    }
  }
  return containers;
}

}  // namespace ivarfit::source
