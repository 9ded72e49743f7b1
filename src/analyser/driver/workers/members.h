#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>

// The members of a plain struct, which C++20 has no direct way to list. A struct has as many members as the
// longest braced list that initialises it, and a structured binding of that length names them.
namespace ivarfit::driver {

struct AnyMember {
  template <typename Member>
  operator Member() const;
};

template <typename Struct, typename... Members>
consteval std::size_t count_members() {
  if constexpr (!std::is_aggregate_v<Struct>) {
    return std::tuple_size_v<Struct>;
  } else if constexpr (requires { Struct{Members()..., AnyMember()}; }) {
    return count_members<Struct, Members..., AnyMember>();
  } else {
    return sizeof...(Members);
  }
}

/// A tuple of references.
template <typename Struct>
auto members_of(Struct& value) {
  constexpr std::size_t count = count_members<std::remove_const_t<Struct>>();
  static_assert(count >= 1 && count <= 24);
#define IVARFIT_MEMBERS(COUNT, ...) \
  if constexpr (count == (COUNT)) { \
    auto& [__VA_ARGS__] = value;    \
    return std::tie(__VA_ARGS__);   \
  }
  IVARFIT_MEMBERS(1, a)
  IVARFIT_MEMBERS(2, a, b)
  IVARFIT_MEMBERS(3, a, b, c)
  IVARFIT_MEMBERS(4, a, b, c, d)
  IVARFIT_MEMBERS(5, a, b, c, d, e)
  IVARFIT_MEMBERS(6, a, b, c, d, e, f)
  IVARFIT_MEMBERS(7, a, b, c, d, e, f, g)
  IVARFIT_MEMBERS(8, a, b, c, d, e, f, g, h)
  IVARFIT_MEMBERS(9, a, b, c, d, e, f, g, h, i)
  IVARFIT_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
  IVARFIT_MEMBERS(11, a, b, c, d, e, f, g, h, i, j, k)
  IVARFIT_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  IVARFIT_MEMBERS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  IVARFIT_MEMBERS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  IVARFIT_MEMBERS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  IVARFIT_MEMBERS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  IVARFIT_MEMBERS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  IVARFIT_MEMBERS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  IVARFIT_MEMBERS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  IVARFIT_MEMBERS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
  IVARFIT_MEMBERS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
  IVARFIT_MEMBERS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
  IVARFIT_MEMBERS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
  IVARFIT_MEMBERS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
#undef IVARFIT_MEMBERS
}

}  // namespace ivarfit::driver
