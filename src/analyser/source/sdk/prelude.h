#pragma once

#include <llvm/ADT/StringMap.h>

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/target.h"
#include "project/options.h"

namespace ivarfit::source {

using NameSet = std::set<std::string, std::less<>>;

/// Declarations that stand in for Apple's SDK: those written out in prelude/, and for other names the
/// catalog's.
class Prelude {
 public:
  Prelude(Language language, Target target);

  [[nodiscard]] bool declares(std::string_view name) const;

  /// Whether text_for() needs to know that a file mentions `name`: it is declared here, or is a system
  /// class's property.
  [[nodiscard]] bool concerns(std::string_view name) const;

  /// The declarations of `names` and of all that they need. A system class gets only the properties among
  /// `names`. Those in `hidden`, which the project declares itself, go by other names, so that the rest can
  /// still use them.
  [[nodiscard]] std::string text_for(const NameSet& names, const NameSet& hidden = {}) const;

  /// Every name that has an entry of its own in prelude/.
  [[nodiscard]] NameSet written_names() const;

 private:
  class Writer;

  struct Entry {
    std::string_view declaration;
    bool in_std = false;
  };

  void read_facts(std::string_view facts);
  [[nodiscard]] std::vector<const Entry*> entries_for(std::string_view name) const;
  /// "decay" for "decay_t", if its entry declares both; otherwise `name`.
  [[nodiscard]] std::string_view entry_name_of(std::string_view name) const;

  Language language_;
  Target target_;
  std::unordered_multimap<std::string_view, Entry> entries_;
  /// For names that end in `*`.
  std::vector<std::pair<std::string_view, Entry>> families_;
  /// The same names come up in file after file.
  mutable llvm::StringMap<bool> concerns_;
};

/// The value of a constant such as __IPHONE_13_0 or MAC_OS_X_VERSION_10_15, or 0 for any other name.
std::uint32_t version_constant(std::string_view name);

}  // namespace ivarfit::source
