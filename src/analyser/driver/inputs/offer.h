#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/inputs/input_kinds.h"

namespace ivarfit::driver {

/// The slices that one input has to choose from. A saved report counts as one.
using Offer = std::vector<binary::Slice>;

/// A build tool or a dSYM that lies among other things is no part of it.
Offer offer_of(const Input& input);

binary::Slice slice_of_saved(const SavedReport& saved);

/// "arm64 iOS, x86_64 macOS", each once.
std::string list_slices(const Offer& offer, const std::optional<Target>& except = std::nullopt);

}  // namespace ivarfit::driver
