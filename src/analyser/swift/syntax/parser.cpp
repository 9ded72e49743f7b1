// A scope is read as a flat run of directives, attributes, modifiers and declarations. Every branch of an #if
// is parsed, since a branch that is not taken matters too: if it holds a stored property and the build might
// take it, the type's size is in doubt. If it holds only methods, the size is not.
#include "swift/syntax/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <span>
#include <utility>

#include "support/error.h"
#include "swift/syntax/clauses.h"
#include "swift/syntax/extent.h"

namespace ivarfit::swift::syntax {
namespace {

std::optional<Introducer> introducer_at(const Cursor& cursor) {
  if (cursor.is("struct")) return Introducer::structure;
  if (cursor.is("class")) return Introducer::class_type;
  if (cursor.is("enum")) return Introducer::enumeration;
  if (cursor.is("extension")) return Introducer::extension;
  if (cursor.is("protocol")) return Introducer::protocol;
  if (cursor.is("actor") && cursor.following().is_name() && !cursor.following().starts_line())
    return Introducer::actor;
  return std::nullopt;
}

/// Scripts have statements at the top level. Two names in a row, as in `strct Point`, are none.
bool could_be_statement(const Cursor& cursor) {
  if (cursor.is_any({"if", "guard", "for", "while", "repeat", "switch", "do", "defer", "try", "await",
                     "throw", "else", "catch", "async", "unsafe", "using"}))
    return true;
  if (cursor.is('<') && cursor.following().touches('<')) return false;
  const Cursor after = cursor.following();
  return !cursor.is_name() || !after.is_name() || after.starts_line() || after.is_any({"as", "is"});
}

void list_inactive(const Members& skipped, const Conditions::Branch& branch, std::vector<Inactive>& into) {
  const auto add = [&](Inactive::What what, const Head& head) {
    into.push_back({what, head.name, head.line, branch.directive, branch.doubts});
  };
  for (const Property& property : skipped.properties) {
    if (property.is_stored()) add(Inactive::What::storage, property);
  }
  for (const Case& element : skipped.cases) add(Inactive::What::storage, element);
  for (const Alias& alias : skipped.aliases) add(Inactive::What::alias, alias);
  for (const TypeDeclaration& type : skipped.types) {
    if (type.introducer != Introducer::extension) {
      add(Inactive::What::type, type);
    } else {
      list_inactive(type.members, branch, into);
    }
  }
}

class ScopeParser {
 public:
  /// `owner` is null at the top level.
  ScopeParser(File& file, const Build& build, std::span<const Damage> damage, Cursor cursor,
              TypeDeclaration* owner)
      : file_(file), build_(build), damage_(damage), cursor_(cursor), owner_(owner), conditions_(build) {}

  void run() {
    const std::uint32_t line = cursor_.token().line;
    while (!cursor_.done()) {
      if (!cursor_.accept(';')) read_item();
    }
    if (conditions_.is_inside()) fail(line, "an #if in this scope has no #endif");
  }

 private:
  Members& members() { return owner_ ? owner_->members : file_.top; }

  void fail(std::uint32_t line, std::string message) {
    if (owner_ && owner_->fault) return;
    if (owner_) owner_->fault = file_.faults.size();
    file_.faults.push_back({line, std::move(message)});
  }

  /// The index of the first damage that touches `piece`. It is that of its fault too.
  [[nodiscard]] std::optional<std::size_t> damage_in(Text piece) const {
    const std::size_t begin = file_.offset_of(piece);
    const auto found = std::ranges::upper_bound(damage_, begin, {}, &Damage::end);
    if (found == damage_.end() || found->begin > begin + piece.size()) return std::nullopt;
    return found - damage_.begin();
  }

  /// Reads attributes and modifiers, and the directives among them.
  Property read_prefix(Cursor& start) {
    Property prefix;
    for (bool is_empty = true;;) {
      if (is_empty) start = cursor_;
      const Conditions::Branch& branch = conditions_.branch();
      if (Conditions::is_directive(cursor_)) {
        const std::uint32_t line = cursor_.token().line;
        if (!conditions_.read(cursor_)) fail(line, "this directive is malformed, or has no #if");
        continue;
      }
      if (cursor_.is('@')) {
        std::optional<Attribute> attribute = parse_attribute(cursor_);
        if (attribute && branch.is_taken) prefix.attributes.push_back(std::move(*attribute));
        if (!branch.doubts.empty()) prefix.open_conditions = branch.doubts;
      } else if (!accept_modifier(cursor_, prefix)) {
        prefix.has_conditional_attribute =
            !prefix.open_conditions.empty() && prefix.open_conditions != branch.doubts;
        if (!prefix.has_conditional_attribute) prefix.open_conditions = branch.doubts;
        prefix.is_conditional = conditions_.is_inside();
        return prefix;
      }
      is_empty = false;
    }
  }

  void read_item() {
    Cursor start = cursor_;
    Property prefix = read_prefix(start);
    if (cursor_.done() && start == cursor_) return;
    if (conditions_.branch().is_taken) return read_active(start, std::move(prefix));
    // Text for another compiler need not parse.
    const std::size_t faults = file_.faults.size();
    Members skipped;
    if (!read_declaration(start, std::move(prefix), skipped) && !cursor_.ends_statement())
      skip_rest_of_line(cursor_);
    if (cursor_ == start) skip_rest_of_line(cursor_);
    file_.faults.resize(faults);
    list_inactive(skipped, conditions_.branch(), members().inactive);
  }

  void read_active(const Cursor& start, Property prefix) {
    const Cursor keyword = cursor_;
    if (read_declaration(start, std::move(prefix), members()) &&
        (cursor_.ends_statement() || Conditions::is_directive(cursor_)))
      return;
    const Cursor at_fault = cursor_;
    if (cursor_ == keyword || !cursor_.ends_statement()) skip_rest_of_line(cursor_);
    if (!owner_ && at_fault == start && could_be_statement(start)) return;
    if (damage_in(cursor_.since(start))) return;
    const bool is_cut_short = at_fault.done() || (at_fault.starts_line() && at_fault != keyword);
    fail((is_cut_short ? keyword : at_fault).token().line,
         is_cut_short ? "this declaration is incomplete"
                      : fmt::format("'{}' was not expected here", at_fault.text().substr(0, 40)));
  }

  bool read_declaration(const Cursor& start, Property prefix, Members& into) {
    if (const auto introducer = introducer_at(cursor_))
      return read_type(start, *introducer, std::move(prefix), into);
    if (cursor_.is_any({"var", "let"})) {
      prefix.is_let = cursor_.is("let");
      cursor_.skip();
      return append(start, into.properties, [&] { return parse_bindings(cursor_, prefix, into.properties); });
    }
    if (owner_ && cursor_.accept("case"))
      return append(start, into.cases, [&] { return parse_cases(cursor_, prefix, into.cases); });
    if (cursor_.is("init") || cursor_.accept("func"))
      return append(start, into.functions,
                    [&] { return parse_function(cursor_, emplace(into.functions, prefix)); });
    if (cursor_.is_any({"typealias", "associatedtype"})) {
      const bool is_associated = cursor_.is("associatedtype");
      cursor_.skip();
      const bool parsed =
          append(start, into.aliases, [&] { return parse_alias(cursor_, emplace(into.aliases, prefix)); });
      if (is_associated) into.aliases.back().target.reset();
      return parsed;
    }
    return read_other(prefix, into);
  }

  template <typename Declaration>
  static Declaration& emplace(std::vector<Declaration>& list, Head& head) {
    static_cast<Head&>(list.emplace_back()) = std::move(head);
    return list.back();
  }

  /// Runs `parse`, and gives what it appends to `list` its extent.
  template <typename Declaration, typename Parse>
  bool append(const Cursor& start, std::vector<Declaration>& list, const Parse& parse) {
    const std::size_t first = list.size();
    const bool parsed = parse();
    for (Head& head : std::span(list).subspan(first)) head.whole = cursor_.since(start);
    return parsed;
  }

  bool read_type(const Cursor& start, Introducer introducer, Head head, Members& into) {
    TypeDeclaration type;
    static_cast<Head&>(type) = std::move(head);
    type.introducer = introducer;
    cursor_.skip();
    const bool parsed = parse_type_header(cursor_, type);
    if (type.name.empty()) return false;
    if (!parsed) {
      type.fault = file_.faults.size();
      file_.faults.push_back(
          {type.line, fmt::format("the declaration of {} does not parse up to its '{{'", type.name)});
      while (!cursor_.is('{') && !cursor_.ends_statement()) cursor_.skip();
    }
    if (const Cursor brace = cursor_; brace.is('{')) {
      ScopeParser(file_, build_, damage_, cursor_.enter(), &type).run();
      type.body = cursor_.since(brace);
    }
    type.whole = cursor_.since(start);
    if (const auto damage = damage_in(type.whole)) type.fault = damage;
    into.types.push_back(std::move(type));
    return true;
  }

  bool read_other(const Head& head, Members& into) {
    if (cursor_.accept("import")) return read_import(head);
    if (!owner_ && cursor_.is_any({"guard", "if", "while"})) {
      // Their conditions may hold `let`, which declares nothing here.
      while (!cursor_.done() && !cursor_.is('{')) cursor_.skip();
      skip_rest_of_line(cursor_);
      return true;
    }
    if (cursor_.is(Token::Kind::pound_word)) {
      if (!cursor_.is_any({"#warning", "#error", "#sourceLocation"})) into.macros.push_back(cursor_.text());
      skip_expression(cursor_);
      return true;
    }
    if (cursor_.is("macro") && cursor_.following().is_name()) {
      record_macro(head, cursor_.following().name());
    } else if (!cursor_.is_any({"subscript", "deinit", "operator", "precedencegroup"})) {
      return false;
    }
    do {
      skip_rest_of_line(cursor_);
    } while (cursor_.is_any({"{", "(", "->", "where", "=", "#externalMacro"}));
    return true;
  }

  bool read_import(const Head& head) {
    if (cursor_.is_any({"struct", "class", "enum", "protocol", "typealias", "func", "var", "let"}))
      cursor_.skip();
    if (!cursor_.is_name()) return false;
    if (conditions_.branch().is_taken || !conditions_.branch().doubts.empty())
      file_.imports.push_back(
          {cursor_.name(), head.attribute("_exported") != nullptr, head.attribute("testable") != nullptr});
    skip_rest_of_line(cursor_);
    return true;
  }

  void record_macro(const Head& head, Text name) {
    const auto touches_storage = [](const Attribute& role) {
      return role.name() == "attached" &&
             std::ranges::none_of(std::initializer_list<Text>{"(extension", "(conformance", "(body"},
                                  [&](Text harmless) { return role.arguments.starts_with(harmless); });
    };
    file_.macros.push_back({name, std::ranges::any_of(head.attributes, touches_storage)});
  }

  File& file_;
  const Build& build_;
  std::span<const Damage> damage_;
  Cursor cursor_;
  TypeDeclaration* owner_;
  Conditions conditions_;
};

}  // namespace

File parse_file(std::string path, std::string text, const Build& build) {
  File file;
  file.path = std::move(path);
  file.text = std::make_shared<const std::string>(std::move(text));
  const Tokens tokens = tokenise(*file.text);
  for (const Damage& damage : tokens.damage) file.faults.push_back({damage.line, damage.message});
  ScopeParser(file, build, tokens.damage, Cursor(*file.text, tokens.list), nullptr).run();
  return file;
}

bool is_plainly_swift(std::string_view text) {
  Tokens tokens;
  if (failure_of([&] { tokens = tokenise(text); })) return false;
  bool is_swift = false;
  for (std::size_t index = 0; index + 1 < tokens.list.size(); ++index) {
    const Cursor cursor(text, tokens.list, index);
    if (cursor.is_any({"#import", "#include", "#define", "typedef"})) return false;
    const Cursor name = cursor.following();
    if (!name.is_name()) continue;
    is_swift = is_swift || (cursor.is_any({"var", "let"}) && name.following().is_any({":", "=", ","})) ||
               (cursor.is("func") && name.following().is('('));
    if (Cursor body = name.following(); cursor.is("enum") && !is_swift) {
      if (body.accept(':')) body.skip();
      is_swift = body.is('{') && body.enter().is_any({"case", "indirect"});
    }
  }
  return is_swift;
}

}  // namespace ivarfit::swift::syntax
