#pragma once

#include <cstdint>
#include <string_view>

// The few facts about the SDK's functions and properties that initial values commonly need. The table of
// system types has no members.
namespace ivarfit::swift::source {

/// The type, as Swift spells it, of `owner.member`, of a call of it, or with no owner of a global. `Self`
/// stands for the owner. Empty if it is not known.
std::string_view type_of_system_member(std::string_view owner, std::string_view member);

enum class Failure : std::uint8_t { never, possible, unknown };

/// Whether an initialiser of a system type may give nil, by the label of its first argument.
Failure failure_of_system_initialiser(std::string_view type, std::string_view label);

bool is_integer_type(std::string_view name);
bool is_floating_type(std::string_view name);

}  // namespace ivarfit::swift::source
