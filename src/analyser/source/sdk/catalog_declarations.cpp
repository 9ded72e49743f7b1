#include "source/sdk/catalog_declarations.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <utility>

#include "catalog/catalog.h"
#include "source/text/words.h"

namespace ivarfit::source {
namespace {

using catalog::ValueKind;

/// The SDK has types of these names, but an undeclared one is far more often the project's own.
bool is_everyday_word(std::string_view name) {
  return is_one_of(name,
                   {"COMPLEX", "Category", "Duration", "Fixed",     "Fract", "HRESULT", "Handle", "Ivar",
                    "LPVOID",  "Method",   "Point",    "Ptr",       "Rect",  "Size",    "Style",  "ULONG",
                    "group",   "ip",       "section",  "exception", "wait",  "wide"});
}

/// Such as AudioBuffer or task_t, which another library may well use too.
bool is_ordinary_name(llvm::StringRef name, const catalog::ValueType& type, Language language) {
  if (type.framework == "Mach") return name.count('_') == 1 && name.ends_with("_t");
  // Only C++ lets a library use a name that Foundation has taken.
  return is_cxx(language) && llvm::isUpper(name[0]) && llvm::isLower(name[1]);
}

class ValueWriter {
 public:
  ValueWriter(std::string_view name, const catalog::ValueType& type, Language language, Target target)
      : name_(name), type_(type), language_(language), target_(target) {}

  [[nodiscard]] std::string text() const {
    if (is_record()) return record();
    if (type_.kind == ValueKind::enumeration || (type_.kind == ValueKind::options && !is_cxx(language_))) {
      if (type_.has_tag)
        return with_typedef(fmt::format("enum {}{} : {};", mark(), name_, integer()), "enum");
    }
    return fmt::format("{}typedef {};", mark(), declarator());
  }

 private:
  [[nodiscard]] bool is_record() const {
    return type_.kind == ValueKind::structure || type_.kind == ValueKind::union_type;
  }

  [[nodiscard]] std::string mark() const {
    const bool has_members = is_record() || type_.kind == ValueKind::array;
    std::string_view label;
    if (is_ordinary_name(name_, type_, language_)) label = ordinary_name_mark;
    if (has_members && target_.word_size() == 4 && target_.arch != Arch::arm64_32) label = other_cpu_mark;
    if (type_.grows) label = grows_mark;
    return label.empty() ? "" : fmt::format("__attribute__((annotate(\"{}\"))) ", label);
  }

  [[nodiscard]] std::string with_typedef(std::string tag, std::string_view keyword) const {
    return type_.has_typedef ? fmt::format("{0} typedef {1} {2} {2};", tag, keyword, name_) : std::move(tag);
  }

  [[nodiscard]] bool is_word_sized() const {
    const auto size_on = [this](Arch arch) {
      return catalog::find_value(name_, {arch, Platform::maccatalyst}).value_or(catalog::ValueType{}).size;
    };
    return type_.size == target_.word_size() && size_on(Arch::arm64) == 8 && size_on(Arch::arm64_32) != 8;
  }

  static std::string_view integer_of(std::uint32_t size) {
    return size == 1 ? "char" : size == 2 ? "short" : size == 4 ? "int" : "long long";
  }

  [[nodiscard]] std::string integer() const {
    const bool is_unsigned = type_.kind == ValueKind::unsigned_integer || type_.kind == ValueKind::options;
    return fmt::format("{}{}",
                       is_unsigned       ? "unsigned "
                       : type_.size == 1 ? "signed "
                                         : "",
                       is_word_sized() ? "long" : integer_of(type_.size));
  }

  /// An array that is aligned by its elements: an attribute would resist packing.
  [[nodiscard]] std::string filler(std::string_view array_name) const {
    const std::string element = type_.alignment > 8
                                    ? fmt::format("char __attribute__((vector_size({})))", type_.alignment)
                                    : std::string(integer_of(type_.alignment));
    return fmt::format("__typeof__({}) {}[{}]", element, array_name, type_.size / type_.alignment);
  }

  [[nodiscard]] std::string record() const {
    const auto keyword_of = [](const catalog::ValueType& type) {
      return type.kind == ValueKind::union_type ? "union" : "struct";
    };
    const auto other =
        is_everyday_word(type_.alias_of) ? std::nullopt : catalog::find_value(type_.alias_of, target_);
    if (other && other->size == type_.size) {
      return fmt::format("{}typedef {} {} {};", mark(), other->has_typedef ? "" : keyword_of(*other),
                         type_.alias_of, name_);
    }
    const std::string body = fmt::format("{} {}{} {{ {}; }}", keyword_of(type_), mark(),
                                         type_.has_tag ? name_ : "", filler("ivarfit_bytes"));
    return type_.has_typedef ? fmt::format("typedef {} {};", body, name_) : body + ";";
  }

  /// simd_packed_uint4 is four of `unsigned`.
  [[nodiscard]] std::string vector() const {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 11> elements{
        {{"uchar", "unsigned char"},
         {"char", "signed char"},
         {"ushort", "unsigned short"},
         {"short", "short"},
         {"uint", "unsigned"},
         {"int", "int"},
         {"ulong", "unsigned long long"},
         {"long", "long long"},
         {"half", "_Float16"},
         {"float", "float"},
         {"double", "double"}}};
    const llvm::StringRef stem = llvm::StringRef(name_).rtrim("0123456789");
    const auto* element =
        llvm::find_if(elements, [stem](const auto& row) { return stem.ends_with(row.first); });
    const std::string shape = element == elements.end()
                                  ? fmt::format("vector_size({})", type_.size)
                                  : fmt::format("ext_vector_type({})", name_.substr(stem.size()));
    return fmt::format("{} {} __attribute__(({}, aligned({})))",
                       element == elements.end() ? "char" : element->second, name_, shape, type_.alignment);
  }

  [[nodiscard]] std::string scalar() const {
    if (type_.kind == ValueKind::boolean) return is_cxx(language_) ? "bool" : "_Bool";
    if (type_.kind != ValueKind::floating) return integer();
    return type_.size == 2 ? "_Float16" : type_.size == 4 ? "float" : "double";
  }

  [[nodiscard]] std::string declarator() const {
    switch (type_.kind) {
      case ValueKind::array: return filler(name_);
      case ValueKind::vector: return vector();
      case ValueKind::function_pointer: return fmt::format("void (*{})(void)", name_);
      case ValueKind::block: return fmt::format("void (^{})(void)", name_);
      case ValueKind::object:
      case ValueKind::string:
        if (is_objc(language_))
          return fmt::format("{}{}", type_.kind == ValueKind::object ? "id " : "NSString *", name_);
        [[fallthrough]];
      case ValueKind::pointer: return fmt::format("struct {0}_opaque *{0}", name_);
      default: return fmt::format("{} {}", scalar(), name_);
    }
  }

  std::string_view name_;
  const catalog::ValueType& type_;
  Language language_;
  Target target_;
};

std::string value_declaration(std::string_view name, Language language, Target target) {
  const std::optional<catalog::ValueType> type = catalog::find_value(name, target);
  if (!type || is_everyday_word(name)) return {};
  // C++ has its own of these, as keywords or in std.
  if (is_cxx(language) && (type->is_atomic || is_one_of(name, {"wchar_t", "char16_t", "char32_t"})))
    return {};
  if (type->is_atomic) return "#include <stdatomic.h>";
  return ValueWriter(name, *type, language, target).text();
}

std::string class_declaration(std::string_view name, Platform platform) {
  const std::optional<catalog::SystemClass> found = catalog::find_class(name, platform);
  if (!found) return {};
  if (!found->alias_of.empty()) return fmt::format("typedef {} {};", found->alias_of, name);
  // One under UIKit's classes is absent from macOS, whatever its own framework.
  for (auto ancestor = found; !ancestor->superclass.empty();) {
    ancestor = catalog::find_class(ancestor->superclass, platform);
    if (!ancestor) return {};
  }
  return fmt::format("@interface {} : {} @end", name, found->superclass);
}

}  // namespace

std::string declaration_from_catalog(std::string_view name, Language language, Target target) {
  std::string text = value_declaration(name, language, target);
  // Classes and protocols have prefixes, which spares most words two searches.
  if (!is_objc(language) || name.empty() || !llvm::isUpper(name[0])) return text;
  if (catalog::has_protocol(name)) text += fmt::format("@protocol {};", name);
  return text + class_declaration(name, target.platform);
}

}  // namespace ivarfit::source
