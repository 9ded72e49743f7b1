#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ivarfit::binary {

/// A private type's name carries a hash of its file's name.
enum class Discriminators : std::uint8_t { drop, keep };

/// "Sentry.SentryId" for "_TtC6Sentry8SentryId": the mangling of Swift 3, which the Objective-C runtime
/// still sees. Absent for all but classes and protocols, and for a class that is declared within a function.
std::optional<std::string> demangle_runtime_name(std::string_view name,
                                                 Discriminators discriminators = Discriminators::drop);

}  // namespace ivarfit::binary
