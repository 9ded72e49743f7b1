#include "binary/objc/encoding.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <array>

#include "binary/limits.h"
#include "binary/swift/runtime_names.h"
#include "layout/placement.h"
#include "support/error.h"

namespace ivarfit::binary {
namespace {

using Sort = EncodedType::Sort;

struct Scalar {
  char code;
  const char* name;
  /// 0 for a pointer's.
  std::uint32_t size;
  Form form;
};

constexpr std::array<Scalar, 19> scalars{{
    {'c', "char", 1, Form::character},
    {'C', "unsigned char", 1, Form::unsigned_integer},
    {'s', "short", 2, Form::signed_integer},
    {'S', "unsigned short", 2, Form::unsigned_integer},
    {'i', "int", 4, Form::signed_integer},
    {'I', "unsigned int", 4, Form::unsigned_integer},
    {'l', "long", 4, Form::signed_integer},
    {'L', "unsigned long", 4, Form::unsigned_integer},
    {'q', "long long", 8, Form::signed_integer},
    {'Q', "unsigned long long", 8, Form::unsigned_integer},
    {'t', "__int128", 16, Form::signed_integer},
    {'T', "unsigned __int128", 16, Form::unsigned_integer},
    {'f', "float", 4, Form::floating},
    {'d', "double", 8, Form::floating},
    {'B', "BOOL", 1, Form::boolean},
    {'D', "long double", 8, Form::floating},
    {'*', "char *", 0, Form::pointer},
    {'#', "Class", 0, Form::object},
    {':', "SEL", 0, Form::pointer},
}};

/// Apple's headers tag these with a name that nobody writes.
llvm::StringRef usual_name(llvm::StringRef tag) { return tag == "_NSRange" ? tag.drop_front() : tag; }

std::string readable(llvm::StringRef name) { return demangle_runtime_name(name).value_or(name.str()); }

class EncodingParser {
 public:
  EncodingParser(std::string_view text, Target target) : rest_(text), target_(target) {}

  /// Within a record whose members have names, a quoted string after `@` may be the next member's name.
  EncodedType parse(unsigned depth, bool among_names) {
    if (depth > limits::nesting) throw Error("nested too deeply");
    // Qualifiers of method arguments, and const, which Clang puts in odd places.
    rest_ = rest_.ltrim("rnNoORV");
    // A vector has no encoding at all.
    if (rest_.empty() || llvm::StringRef("\"]})").contains(rest_.front())) return {};
    const char code = rest_.front();
    rest_ = rest_.drop_front();
    switch (code) {
      case '@': return pointer(object_name(among_names), Form::object);
      case '^': return pointer_to(parse(depth + 1, among_names));
      case '[': return array(depth);
      case '{': return record(Kind::structure, depth);
      case '(': return record(Kind::union_type, depth);
      case 'b': return {.name = "bit-field", .sort = Sort::bit_field, .size = number()};
      case 'A': return atomic(parse(depth + 1, among_names));
      case 'j': return complex(parse(depth + 1, among_names));
      case 'v': return {.name = "void"};
      case '?': return {.name = "?"};
      case ' ': return {.name = "_Float16", .sort = Sort::scalar, .size = 2, .alignment = 2};
      default: return scalar(code);
    }
  }

 private:
  [[nodiscard]] EncodedType pointer(std::string name, Form form = Form::pointer) const {
    return {std::move(name), Sort::scalar, target_.word_size(), target_.word_size(), {form}};
  }

  [[nodiscard]] EncodedType pointer_to(const EncodedType& pointee) const {
    if (pointee.name == "?") return pointer("function *");
    if (pointee.name.empty()) return pointer("void *");
    return pointer(pointee.name + (pointee.name.ends_with('*') ? "*" : " *"));
  }

  static EncodedType atomic(const EncodedType& value) {
    // An atomic's size and alignment may be raised to a power of two.
    return {.name = fmt::format("_Atomic({})", value.name),
            .sort = Sort::scalar,
            .size = value.sort == Sort::record ? 0 : value.size,
            .alignment = value.sort == Sort::record ? 1 : std::clamp<std::uint32_t>(value.size, 1, 16),
            .shape = value.shape};
  }

  static EncodedType complex(const EncodedType& part) {
    return {"_Complex " + part.name, Sort::scalar, std::min<std::uint64_t>(2 * part.size, 32),
            part.alignment};
  }

  [[nodiscard]] EncodedType scalar(char code) const {
    const auto* found = std::ranges::find(scalars, code, &Scalar::code);
    if (found == scalars.end()) throw Error("unknown code");
    if (found->size == 0) return pointer(found->name, found->form);
    EncodedType type{
        found->name, code == 'B' ? Sort::boolean : Sort::scalar, found->size, found->size, {found->form}};
    if (code == 'D' && target_.is_intel()) type.size = type.alignment = 16;
    if (type.size == 8 && (target_.arch == Arch::armv7 || target_.arch == Arch::i386)) type.alignment = 4;
    // On 64-bit targets long and long long share a code, and NSInteger makes long the common one.
    if (target_.word_size() == 8 && type.name.ends_with("long long")) type.name.resize(type.name.size() - 5);
    return type;
  }

  std::string object_name(bool among_names) {
    if (rest_.consume_front("?")) return "block";
    if (!rest_.starts_with("\"")) return "id";
    const llvm::StringRef after = rest_.drop_front().split('"').second;
    if (among_names && !after.empty() && !llvm::StringRef("\"})").contains(after.front())) return "id";
    auto [head, protocols] = quoted().split('<');
    std::string name = readable(head);
    for (const char* separator = "<"; !protocols.empty(); separator = ", ") {
      const auto [protocol, others] = protocols.split('<');
      name += separator + readable(protocol.rtrim('>')) + (others.empty() ? ">" : "");
      protocols = others;
    }
    return name.empty() || name.starts_with('<') ? "id" + name : name + " *";
  }

  EncodedType array(unsigned depth) {
    const std::uint64_t count = number();
    EncodedType type = parse(depth + 1, false);
    if (!rest_.consume_front("]")) throw Error("unclosed array");
    if (type.name.empty()) type.name = "?";
    type.name.insert(type.shape.is_array ? type.name.find('[') : type.name.size(),
                     fmt::format("[{}]", count));
    type.size = count * type.size <= UINT32_MAX && type.sort != Sort::bit_field ? count * type.size : 0;
    if (type.sort == Sort::bit_field) type.sort = Sort::unknown;
    type.shape = type.shape.repeated(count);
    type.record = nullptr;
    return type;
  }

  EncodedType record(Kind kind, unsigned depth) {
    const llvm::StringRef close = kind == Kind::structure ? "}" : ")";
    const llvm::StringRef tag = usual_name(record_tag(close.front()));
    Type layout{.kind = kind, .provenance = Provenance::binary};
    bool complete = rest_.consume_front("=");
    while (!rest_.consume_front(close)) {
      const std::size_t before = rest_.size();
      const bool named = rest_.starts_with("\"");
      const llvm::StringRef name = named ? quoted() : "";
      const EncodedType member = parse(depth + 1, named);
      if (rest_.size() == before) throw Error("unclosed record");
      complete = complete && named && member.size != 0 && member.sort != Sort::bit_field;
      if (!complete) continue;
      layout.fields.push_back({.name = std::string_view(name),
                               .type = member.name,
                               .shape = member.shape,
                               .size = member.size,
                               .alignment = member.alignment,
                               .record = member.record});
    }

    EncodedType type{.name = tag == "?" || tag.empty() ? fmt::format("{} {{…}}", name_of(kind)) : tag.str(),
                     .sort = Sort::record};
    // A template's bases and empty members are not placed as a C struct's would be.
    if (!complete || layout.fields.empty() || tag.contains('<')) return type;
    lay_out(layout, target_);
    if (layout.compiled.instance_size > UINT32_MAX) return type;
    if (tag != "?") layout.name = std::string_view(tag);
    type.size = layout.compiled.instance_size;
    type.alignment = layout.as_value.alignment;
    type.record = std::make_shared<const Type>(std::move(layout));
    return type;
  }

  /// A C++ tag may hold any bracket within its template arguments: `function<void (int)>`.
  llvm::StringRef record_tag(char close) {
    int open = 0;
    const llvm::StringRef tag = rest_.take_until([&](char character) {
      if (open <= 0 && (character == '=' || character == close)) return true;
      open += static_cast<int>(character == '<') - static_cast<int>(character == '>');
      return false;
    });
    rest_ = rest_.drop_front(tag.size());
    return tag;
  }

  llvm::StringRef quoted() {
    const std::size_t end = rest_.find('"', 1);
    if (end == llvm::StringRef::npos) throw Error("unclosed quote");
    return std::exchange(rest_, rest_.drop_front(end + 1)).slice(1, end);
  }

  std::uint64_t number() {
    std::uint32_t value = 0;
    if (rest_.consumeInteger(10, value)) throw Error("no number");
    return value;
  }

  llvm::StringRef rest_;
  Target target_;
};

}  // namespace

EncodedType decode_type(std::string_view encoding, Target target) {
  EncodedType type;
  // The name is only a label, so an encoding that cannot be read spoils nothing else.
  std::ignore = failure_of([&] { type = EncodingParser(encoding, target).parse(0, false); });
  if (type.name.size() > limits::name_bytes) type.name = type.name.substr(0, limits::name_bytes) + "…";
  return type;
}

}  // namespace ivarfit::binary
