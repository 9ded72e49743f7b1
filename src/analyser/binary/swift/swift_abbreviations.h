#pragma once

#include <array>
#include <string_view>
#include <utility>

// The codes in a mangled Swift name that stand for a fixed word.
namespace ivarfit::binary {

using Abbreviation = std::pair<std::string_view, std::string_view>;

/// What follows `S`.
inline constexpr auto standard_types = std::to_array<Abbreviation>({
    {"a", "Array"},
    {"b", "Bool"},
    {"D", "Dictionary"},
    {"d", "Double"},
    {"E", "Encodable"},
    {"e", "Decodable"},
    {"f", "Float"},
    {"H", "Hashable"},
    {"h", "Set"},
    {"i", "Int"},
    {"J", "Character"},
    {"L", "Comparable"},
    {"l", "Collection"},
    {"N", "ClosedRange"},
    {"n", "Range"},
    {"O", "ObjectIdentifier"},
    {"P", "UnsafePointer"},
    {"p", "UnsafeMutablePointer"},
    {"Q", "Equatable"},
    {"q", "Optional"},
    {"R", "UnsafeBufferPointer"},
    {"r", "UnsafeMutableBufferPointer"},
    {"S", "String"},
    {"s", "Substring"},
    {"T", "Sequence"},
    {"u", "UInt"},
    {"V", "UnsafeRawPointer"},
    {"v", "UnsafeMutableRawPointer"},
    {"W", "UnsafeRawBufferPointer"},
    {"w", "UnsafeMutableRawBufferPointer"},
    {"Y", "RawRepresentable"},
    {"cA", "Actor"},
    {"cC", "CheckedContinuation"},
    {"cc", "UnsafeContinuation"},
    {"cM", "MainActor"},
    {"cP", "TaskPriority"},
    {"cS", "AsyncStream"},
    {"cs", "AsyncThrowingStream"},
    {"cT", "Task"},
});

/// Operators that put a word before a type.
inline constexpr auto type_prefixes = std::to_array<Abbreviation>({
    {"Xw", "weak "},
    {"Xo", "unowned "},
    {"Xu", "unowned(unsafe) "},
    {"z", "inout "},
    {"n", "consuming "},
    {"h", "borrowing "},
    {"Yu", "sending "},
});

}  // namespace ivarfit::binary
