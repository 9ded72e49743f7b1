#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/page/page.h"

// What the page of types and the page of changes have in common.
namespace ivarfit::report {

inline constexpr std::array<std::string_view, 4> type_filters{"Kind", "Language", "Module", "Certainty"};

/// With its name, its first cell, and its traits for `type_filters`.
Page::Entry entry_of(const Type& type);

/// Gives each namesake a link of its own: "Cache@Cache.m", and if need be "Cache@Cache.m~2".
void tell_namesakes_apart(std::vector<Page::Entry>& entries);

/// "12,345".
std::string with_commas(std::uint64_t number);

/// `mark` stands before the number: "~448".
Page::Cell number_cell(std::uint64_t number, std::string_view mark = {});

/// The problems, the other messages, and the classes under an inactive #if.
std::vector<Page::Note> notices_of(const Report& report, std::span<const Remark> problems,
                                   std::span<const std::string> messages);

/// "arm64 iOS · nano allocator".
std::string subtitle_of(const Report& report);

}  // namespace ivarfit::report
