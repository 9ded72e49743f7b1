#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "model/model.h"
#include "source/audit/statements.h"
#include "source/frontend/compiler.h"

// Types that are in the tokens and not in the syntax tree, since an error swallowed them or stopped the
// parser. Each is reported as unknown: left out, it would pass for one that was removed.
namespace ivarfit::source {

using TypesByPosition = std::multimap<std::size_t, Type>;

/// The classes that are not among `described`.
void add_lost_classes(const Parse& parse, const std::vector<Container>& containers,
                      std::set<std::string_view> described, TypesByPosition& types);

/// The records whose place is not among `parsed`. `is_listed` says of a file whether its records are wanted.
void add_lost_records(const Parse& parse, const std::set<std::size_t>& parsed,
                      const std::function<bool(std::string_view)>& is_listed, TypesByPosition& types);

}  // namespace ivarfit::source
