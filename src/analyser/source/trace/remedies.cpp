#include "source/trace/remedies.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <vector>

#include "project/source_files.h"
#include "source/sdk/sdk_headers.h"
#include "support/wording.h"

namespace ivarfit::source {
namespace {

/// "the Kit/ headers", or "View.h".
std::string what_to_find(const Include& include) {
  const auto [library, rest] = llvm::StringRef(include.name).split('/');
  return rest.empty() || library.starts_with(".") || library.empty()
             ? include.name
             : fmt::format("the {}/ headers", library.str());
}

/// How many letters `name`, or one of its scopes, starts with as the header's name or one of its folders
/// does.
std::size_t likeness(llvm::StringRef name, const Include& include) {
  std::size_t best = 0;
  for (const llvm::StringRef scope : llvm::split(name, "::")) {
    const std::string wanted = scope.ltrim('_').lower();
    for (const llvm::StringRef part : llvm::split(include.name, '/')) {
      const std::string lower = part.ltrim('_').lower();
      const auto shared = static_cast<std::size_t>(std::ranges::mismatch(wanted, lower).in1 - wanted.begin());
      // Two letters are a likeness only as a prefix, such as that of ASDisplayNode and ASLayout.h.
      if (shared > 2 ||
          (shared == 2 && !prefix_of(scope.ltrim('_')).empty() && !prefix_of(part.ltrim('_')).empty()))
        best = std::max(best, shared);
    }
  }
  return best;
}

bool belongs_to_the_system(llvm::StringRef name) {
  constexpr std::string_view of_c = R"(
    std::* __darwin* au_* dispatch_* host_* in6_* kern_* mach_* malloc_* nw_* objc_* os_* posix_* pthread_* sec_* simd_* simd::*
    sockaddr* task_* thread_* vm_* xpc_* NS_* UI_* UIKIT_* CF_* CG_* API_* OS_* OBJC_* DISPATCH_* FOUNDATION_*)";
  return is_among(name, of_c) || has_apple_prefix(name.starts_with("k") ? name.drop_front() : name);
}

/// Swift exports classes, protocols and enumerations.
bool may_come_from_swift(llvm::StringRef name) {
  return !name.empty() && llvm::isUpper(name.front()) && !looks_like_macro(name) && !name.contains("::");
}

/// A header of the project that is named after it, and that the build must include by some way of its own.
std::optional<std::string> unread_header_of(std::string_view name, const Trace& trace, const Unit& unit) {
  const std::optional<FoundHeader> found = unit.project->find_header(fmt::format("{}.h", name), unit.path);
  if (!found || trace.files.contains(found->path)) return std::nullopt;
  const SourceText* text = unit.project->header_text(found->path);
  return text != nullptr && text->outline.mentions(name) ? std::optional(found->path) : std::nullopt;
}

std::string remedy_for_headers(const std::vector<const Include*>& includes) {
  std::vector<std::string> wanted;
  for (const Include* include : includes) {
    if (std::string text = what_to_find(*include); !llvm::is_contained(wanted, text))
      wanted.push_back(std::move(text));
  }
  if (wanted.size() == 1) return remedy_for_header(*includes.front());
  return fmt::format("pass -I with the folders that hold {}", series_of(wanted, 4));
}

}  // namespace

std::string remedy_for_header(const Include& include) {
  if (include.is_made_from_swift())
    return fmt::format("pass -I with the folder that holds {}, which a build writes into DerivedData",
                       llvm::sys::path::filename(include.name).str());
  return fmt::format("pass -I with the folder that holds {}", what_to_find(include));
}

std::string remedy_for_undeclared(std::string_view name, const Trace& trace, const Unit& unit) {
  const Include* likeliest = nullptr;
  std::size_t most_alike = 0;
  std::vector<const Include*> possible;
  for (const MissingHeader& missing : trace.missing_headers) {
    if (missing.include.is_made_from_swift() && !may_come_from_swift(name)) continue;
    possible.push_back(&missing.include);
    if (const std::size_t alike = likeness(name, missing.include); alike > most_alike) {
      most_alike = alike;
      likeliest = &missing.include;
    }
  }
  const bool has_sdk = !unit.build.sdk.empty();
  // A library's NSString+Extras.h shares letters with NSStream, and does not declare it.
  const bool is_surely_apples = is_among(name, "std::* NS* UI*") && most_alike < name.size();
  if (belongs_to_the_system(name) && (likeliest == nullptr || is_surely_apples)) {
    return has_sdk ? fmt::format("pass --include with the header that declares {}, or a newer --sdk", name)
                   : "pass --sdk, or --include a header that declares the SDK's types";
  }
  if (likeliest != nullptr) return remedy_for_header(*likeliest);
  if (const std::optional<std::string> header = unread_header_of(name, trace, unit))
    return fmt::format("pass --include {}, or the prefix header that imports it", display_path(*header));
  if (possible.empty())
    return fmt::format("pass the {} that declares {}",
                       has_sdk ? "-I, -D or --include" : "-I, -D, --include or --sdk", name);
  const bool may_be_systems =
      !has_sdk && !may_come_from_swift(name) && name.find("::") == std::string_view::npos;
  return remedy_for_headers(possible) +
         (may_be_systems ? fmt::format(", or --sdk if {} is the system's", name) : "");
}

}  // namespace ivarfit::source
