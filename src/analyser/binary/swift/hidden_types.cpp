#include "binary/swift/hidden_types.h"

#include <filesystem>

#include "swift/demangle/demangle.h"

namespace ivarfit::binary {
namespace {

class PrivateTypesByName : public swift::NameSurroundings {
 public:
  explicit PrivateTypesByName(const std::unordered_map<std::string_view, Atom>& identities)
      : identities_(identities) {}

  Atom identify_private(Atom name) override {
    const auto found = identities_.find(name);
    if (found == identities_.end()) return {};
    if (found->second.empty()) throw Error("several private types are named {}", name);
    return found->second;
  }

 private:
  const std::unordered_map<std::string_view, Atom>& identities_;
};

}  // namespace

void HiddenTypes::add_private_type(swift::TypeRef type) {
  const auto [entry, is_new] = private_identities_.try_emplace(type->name, type->identity);
  if (!is_new) entry->second = {};
}

void HiddenTypes::reveal(const Symbols& symbols, swift::TypePool& types) {
  if (empty()) return;
  const auto names = symbols.starting_with("_get_type_metadata ");
  std::erase_if(places_, [&](const Place& place) {
    const auto name = names.find(place.name_address);
    if (name == names.end()) return false;
    // A word such as " noncopyable" may follow, and a number that makes the symbol unique.
    const std::string_view mangled = name->second.substr(0, name->second.find_first_of(" ."));
    const auto failure = failure_of(
        [&] { *place.type = swift::demangle_type(mangled, types, PrivateTypesByName(private_identities_)); });
    if (failure) *place.type = types.unresolved({}, *failure);
    return true;
  });
}

/// A build puts X.app.dSYM beside X.app. An archive or an xcframework has a folder of them, further up.
std::vector<std::string> dsyms_beside(const std::string& path) {
  namespace fs = std::filesystem;
  constexpr unsigned most_levels = 8;
  std::error_code error;
  const fs::path binary = fs::canonical(path, error);
  std::vector<std::string> bundles;
  std::vector<std::string> found;
  for (fs::path inner = binary; inner.has_filename() && bundles.size() < most_levels;
       inner = inner.parent_path()) {
    bundles.push_back(inner.filename().native() + ".dSYM");
    for (const fs::path& folder : {inner.parent_path(), inner.parent_path() / "dSYMs"}) {
      for (const std::string& bundle : bundles) {
        const fs::path dwarf = folder / bundle / "Contents/Resources/DWARF" / binary.filename();
        if (fs::is_regular_file(dwarf, error)) found.push_back(dwarf);
      }
    }
  }
  return found;
}

}  // namespace ivarfit::binary
