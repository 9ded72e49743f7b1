#pragma once

namespace ivarfit::saved {

/// The version of the saved report. It stays as long as changes only add keys.
inline constexpr int json_schema = 1;

}  // namespace ivarfit::saved
