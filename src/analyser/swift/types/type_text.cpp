#include "swift/types/type_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include "support/error.h"

namespace ivarfit::swift {
namespace {

class TypeText {
 public:
  TypeText(std::string_view text, TypePool& types, NameLookup lookup)
      : rest_(text), types_(types), lookup_(lookup) {}

  TypeRef whole() {
    const TypeRef result = type();
    if (!rest_.trim().empty()) refuse("the end");
    return result;
  }

 private:
  static constexpr unsigned deepest = 64;

  [[noreturn]] void refuse(std::string_view expected) const {
    if (rest_.trim().empty()) throw Error("expected {} at the end", expected);
    throw Error("expected {} before '{}'", expected, rest_.trim().str());
  }

  bool take(llvm::StringRef mark) {
    rest_ = rest_.ltrim();
    return rest_.consume_front(mark);
  }

  void expect(llvm::StringRef mark) {
    if (!take(mark)) refuse(fmt::format("'{}'", mark.str()));
  }

  [[nodiscard]] llvm::StringRef next_word() const {
    return rest_.ltrim().take_while([](char c) { return llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c); });
  }

  bool take_word(llvm::StringRef word) { return next_word() == word && take(word); }

  TypeRef type() {
    const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
    if (depth_ > deepest) throw Error("it is nested more than {} deep", deepest);
    const bool is_any = take_word("any");
    std::vector<TypeRef> members{primary()};
    while (take("&")) members.push_back(primary());
    const bool is_composition = members.size() > 1 || (is_any && members.front()->node == Node::nominal);
    return suffixed(is_composition ? types_.existential(std::move(members)) : members.front());
  }

  TypeRef suffixed(TypeRef type) {
    while (true) {
      if (take("?") || take("!")) {
        type = types_.optional(type);
      } else if (take(".Type")) {
        type = types_.metatype(type);
      } else {
        return type;
      }
    }
  }

  TypeRef primary() {
    if (take("(")) return tuple_or_function();
    if (!take("[")) return named();
    const TypeRef first = type();
    const TypeRef collection = take(":") ? types_.dictionary(first, type()) : types_.array(first);
    expect("]");
    return collection;
  }

  TypeRef tuple_or_function() {
    std::vector<TypeRef> elements;
    std::vector<Atom> labels;
    while (!take(")")) {
      if (!elements.empty()) expect(",");
      const llvm::StringRef word = next_word();
      const bool labelled =
          rest_.ltrim().drop_front(word.size()).ltrim().starts_with(":") && take(word) && take(":");
      labels.emplace_back(labelled ? std::string_view(word) : "");
      elements.push_back(type());
    }
    take_word("async");
    take_word("throws");
    if (take("->")) return types_.function(std::move(elements), type());
    return types_.tuple(std::move(elements), std::move(labels));
  }

  TypeRef named() {
    if (std::uint64_t number = 0; llvm::to_integer(next_word(), number, 10) && take(next_word()))
      return types_.integer(number);
    std::string name;
    std::vector<TypeRef> arguments;
    while (true) {
      const llvm::StringRef word = next_word();
      if (word.empty() || !take(word)) refuse("a type");
      name += word;
      if (take("<")) {
        do arguments.push_back(type());
        while (take(","));
        expect(">");
      }
      const llvm::StringRef before = rest_;
      if (!take(".") || next_word() == "Type") {
        rest_ = before;
        break;
      }
      name += '.';
    }
    if (name == "Any" || name == "AnyObject") return types_.existential({}, name == "AnyObject");
    return name == "Void" ? types_.tuple({}) : lookup_(name, std::move(arguments));
  }

  llvm::StringRef rest_;
  TypePool& types_;
  NameLookup lookup_;
  unsigned depth_ = 0;
};

}  // namespace

TypeRef read_type_text(std::string_view text, TypePool& types, NameLookup lookup) {
  return TypeText(text, types, lookup).whole();
}

}  // namespace ivarfit::swift
