#include "model/diagnostic.h"

#include "model/codes.h"

namespace ivarfit {

Remark unreadable(std::string_view path, std::string cause) {
  return {codes::unreadable_input, fmt::format("{}: {}", path, cause), {.file = path}, std::move(cause)};
}

}  // namespace ivarfit
