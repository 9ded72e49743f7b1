#include "source/trace/queries.h"

#include <clang/Basic/Attributes.h>
#include <clang/Lex/Preprocessor.h>
#include <fmt/core.h>

#include "source/sdk/sdk_headers.h"
#include "source/trace/remedies.h"

namespace ivarfit::source {
namespace {

constexpr std::string_view remedy_of_database =
    "pass -p with the folder of the build's compile_commands.json";

QueryAnswer in_doubt(std::string_view name, std::string cause, std::string_view remedy = {}) {
  return {std::nullopt, {{std::string(name), std::move(cause), std::string(remedy)}}};
}

QueryAnswer answer_has_include(std::string_view text, std::string_view file, const Unit& unit) {
  if (text.size() < 3 || (text.front() != '"' && text.front() != '<'))
    return in_doubt(text, "its header is named by a macro");
  const Include include{std::string(text.substr(1, text.size() - 2)), text.front() == '"'};
  if (include.name.starts_with('/'))
    return in_doubt(include.name, fmt::format("{} was looked for on this machine", text));
  if (unit.locate_by_path(include, file) || builtin_header(include.name)) return {true};

  const SdkHeader kind = unit.classify(include.name);
  const bool in_project = unit.locate(include, file).has_value();
  if (kind == SdkHeader::foreign) {
    if (in_project) return {true};
    if (unit.is_in_a_framework_or_sdk(include.name)) return {true};
    return in_doubt(include.name, fmt::format("{} was not found", text), remedy_for_header(include));
  }
  if (in_project) {
    return in_doubt(include.name,
                    fmt::format("the build may not search the folder of the project's {}", text),
                    remedy_for_header(include));
  }
  if (!unit.build.sdk.empty()) return {};
  if (kind == SdkHeader::likely)
    return in_doubt(include.name, fmt::format("not every SDK has {}", text), "pass --sdk");
  return {kind != SdkHeader::absent};
}

bool is_known_feature(llvm::StringRef name) {
  static const llvm::StringSet<> features{
#define FEATURE(Name, Predicate) #Name,
#define EXTENSION(Name, Predicate) #Name,
#include <clang/Basic/Features.def>
  };
  return features.contains(name);
}

bool needs_later_standard(llvm::StringRef feature, Language language) {
  if (!is_cxx(language)) return feature.starts_with("c_");
  return is_among(feature,
                  R"(cxx_aggregate_nsdmi cxx_binary_literals cxx_contextual_conversions cxx_decltype_auto
                              cxx_generic_lambdas cxx_init_captures cxx_relaxed_constexpr cxx_return_type_deduction
                              cxx_variable_templates)");
}

QueryAnswer depends_on_xcode(std::string_view name) {
  return in_doubt(name, fmt::format("whether the compiler has {} depends on the version of Xcode", name));
}

QueryAnswer answer_has_feature(llvm::StringRef feature, bool is_extension, const Unit& unit) {
  if (feature == "objc_arc") {
    // ARC is taken to be on, which a file that releases objects itself puts in doubt.
    const bool may_be_off = !unit.build.arc && unit.main_text.find("release]") != std::string::npos;
    return may_be_off ? in_doubt(feature, "the file may be built without ARC", remedy_of_database)
                      : QueryAnswer();
  }
  if (feature == "modules" || feature == "objc_modules") {
    if (unit.build.modules == false) return {false};
    if (unit.build.modules == true)
      return in_doubt("modules", "the build turns modules on, and the file was read without them");
    return in_doubt("modules", "the build may turn modules on", remedy_of_database);
  }
  if (feature.starts_with("ptrauth_"))
    return unit.target.arch == Arch::arm64e ? depends_on_xcode(feature) : QueryAnswer();
  if (!is_known_feature(feature)) return depends_on_xcode(feature);
  const bool is_set_by_flags = is_among(
      feature, "address_sanitizer thread_sanitizer undefined_behavior_sanitizer cxx_exceptions cxx_rtti");
  if (is_set_by_flags && !unit.knows_every_flag())
    return in_doubt(feature, fmt::format("the build may turn {} on or off", feature.str()),
                    remedy_of_database);
  if (!is_extension && unit.standard().empty() && needs_later_standard(feature, unit.language))
    return {std::nullopt, {standard_flag(is_cxx(unit.language))}};
  return {};
}

/// Attributes and built-ins that Clang 19 has, and Xcode 13 has not.
bool is_recent(llvm::StringRef name) {
  return is_among(name, R"(
    annotate_type assume code_align counted_by* nonallocating nonblocking preferred_type sized_by* unsafe_buffer_usage
    __builtin_clzg __builtin_ctzg __builtin_elementwise_* __builtin_popcountg __builtin_reduce_* __builtin_source_location
    __builtin_verbose_trap __datasizeof __decay __is_layout_compatible __is_scoped_enum __is_trivially_equality_comparable
    __is_trivially_relocatable __reference_constructs_from_temporary __remove_*)");
}

bool has_attribute(llvm::StringRef query, llvm::StringRef scope, llvm::StringRef name,
                   clang::Preprocessor& preprocessor) {
  using Syntax = clang::AttributeCommonInfo::Syntax;
  const Syntax syntax = query == "__has_attribute"     ? Syntax::AS_GNU
                        : query == "__has_c_attribute" ? Syntax::AS_C23
                                                       : Syntax::AS_CXX11;
  return clang::hasAttribute(syntax, scope.empty() ? nullptr : preprocessor.getIdentifierInfo(scope),
                             preprocessor.getIdentifierInfo(name), preprocessor.getTargetInfo(),
                             preprocessor.getLangOpts()) != 0;
}

llvm::StringRef without_underscores(llvm::StringRef name) {
  return name.size() > 4 && name.starts_with("__") && name.ends_with("__") ? name.drop_front(2).drop_back(2)
                                                                           : name;
}

}  // namespace

bool is_query(std::string_view name) {
  return is_among(
      name,
      R"(__has_include __has_include_next __has_feature __has_extension __has_attribute __has_c_attribute
                           __has_cpp_attribute __has_declspec_attribute __has_builtin __has_constexpr_builtin __has_warning
                           __has_embed __is_identifier __is_target_* __building_module)");
}

QueryAnswer answer_query(std::string_view query, std::string_view operand, std::string_view file,
                         const MacroTable& macros) {
  if (query.starts_with("__has_include")) return answer_has_include(operand, file, macros.unit());
  const std::size_t split = operand.rfind("::");
  const llvm::StringRef scope = split == std::string_view::npos ? "" : operand.substr(0, split);
  const llvm::StringRef name = without_underscores(operand.substr(scope.empty() ? 0 : split + 2));
  if (query == "__has_feature" || query == "__has_extension")
    return answer_has_feature(name, query == "__has_extension", macros.unit());

  // What our Clang lacks, a later one may have.
  bool is_settled = true;
  if (query == "__has_builtin") {
    const clang::IdentifierInfo& builtin = *macros.preprocessor().getIdentifierInfo(operand);
    is_settled = builtin.getBuiltinID() != 0 || builtin.getTokenID() != clang::tok::identifier ||
                 builtin.hasRevertedTokenIDToIdentifier() || builtin.hasMacroDefinition() ||
                 is_among(name, "__builtin_ia32_* __builtin_arm_* __make_integer_seq __type_pack_element") ||
                 (!is_cxx(macros.unit().language) && !name.starts_with("__builtin_"));
  } else if (is_one_of(query, {"__has_attribute", "__has_c_attribute", "__has_cpp_attribute"})) {
    is_settled = scope == "msvc" || has_attribute(query, scope, name, macros.preprocessor());
  }
  return is_settled && !is_recent(name) ? QueryAnswer() : depends_on_xcode(name);
}

}  // namespace ivarfit::source
