#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cli/snippet/program.h"

// What Xcode's app templates declare, and posts leave out.
namespace ivarfit::cli::snippet {

enum class Kit : std::uint8_t { ui, app };

/// The kit that the program names, if any.
std::optional<Kit> kit_of(const Program& program);

/// As an import spells it.
std::string_view header_of(Kit kit);

/// What follows the colon in the template's @interface of that name. Empty if no template has the class.
std::string_view template_base(std::string_view class_name, Kit kit);

std::string template_interface(std::string_view class_name, Kit kit);

/// The statement that launches the app. `delegate` may be empty.
std::string launch_statement(std::string_view delegate, Kit kit);

}  // namespace ivarfit::cli::snippet
