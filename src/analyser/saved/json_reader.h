#pragma once

#include <string_view>

#include "model/model.h"

namespace ivarfit::saved {

/// Whether the text starts as a JSON object does, which no source file can.
bool looks_like_json(std::string_view text);

/// Whether it also has a report's keys. For telling reports from a folder's other JSON files.
bool is_saved_report(std::string_view text);

/// Reads what write_json() wrote. Chains are left unresolved. `name` is for messages.
Report read_json(std::string_view text, std::string_view name);

}  // namespace ivarfit::saved
