#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "advice/advise.h"

// What the model can say about an automatic reordering, before it is made and after.
namespace ivarfit::fix {

/// Why the layout alone rules out any reordering, or this one, if it does.
std::optional<std::string> reason_to_decline(const Type& type);
std::optional<std::string> reason_to_decline(const advice::Suggestion& suggestion);

/// How many types have a reordering that their layout does not rule out.
std::size_t count_worth_trying(const advice::Advice& advice);

/// Tells a type from the others across readings, though lines move: its name, its files, and its rank among
/// those that share them.
using TypeKey = std::tuple<std::string_view, std::string_view, std::string_view, std::size_t>;

class KeyedTypes {
 public:
  explicit KeyedTypes(const Report& report);

  [[nodiscard]] const TypeKey& key_of(const Type& type) const { return keys_.at(&type); }
  /// Null if there is none.
  [[nodiscard]] const Type* find(const TypeKey& key) const;

 private:
  std::map<TypeKey, const Type*> types_;
  std::map<const Type*, TypeKey> keys_;
};

/// Compares the source as it was read before and after `applied` were made. Returns the first fault: a type
/// that is lost, larger or less certain, or a promise that was not kept.
std::optional<std::string> find_fault(const Report& before, const Report& after,
                                      std::span<const advice::Suggestion* const> applied);

}  // namespace ivarfit::fix
