#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "swift/types/type_tree.h"

// The codes in a mangled name that stand for a fixed word.
namespace ivarfit::swift::abbreviations {

struct StandardType {
  std::string_view code;
  std::string_view name;
  DeclKind kind;
};

/// What follows `S`.
inline constexpr auto standard_types = std::to_array<StandardType>({
    {"A", "Swift.AutoreleasingUnsafeMutablePointer", DeclKind::structure},
    {"a", "Swift.Array", DeclKind::structure},
    {"B", "Swift.BinaryFloatingPoint", DeclKind::protocol},
    {"b", "Swift.Bool", DeclKind::structure},
    {"D", "Swift.Dictionary", DeclKind::structure},
    {"d", "Swift.Double", DeclKind::structure},
    {"E", "Swift.Encodable", DeclKind::protocol},
    {"e", "Swift.Decodable", DeclKind::protocol},
    {"F", "Swift.FloatingPoint", DeclKind::protocol},
    {"f", "Swift.Float", DeclKind::structure},
    {"G", "Swift.RandomNumberGenerator", DeclKind::protocol},
    {"H", "Swift.Hashable", DeclKind::protocol},
    {"h", "Swift.Set", DeclKind::structure},
    {"I", "Swift.DefaultIndices", DeclKind::structure},
    {"i", "Swift.Int", DeclKind::structure},
    {"J", "Swift.Character", DeclKind::structure},
    {"j", "Swift.Numeric", DeclKind::protocol},
    {"K", "Swift.BidirectionalCollection", DeclKind::protocol},
    {"k", "Swift.RandomAccessCollection", DeclKind::protocol},
    {"L", "Swift.Comparable", DeclKind::protocol},
    {"l", "Swift.Collection", DeclKind::protocol},
    {"M", "Swift.MutableCollection", DeclKind::protocol},
    {"m", "Swift.RangeReplaceableCollection", DeclKind::protocol},
    {"N", "Swift.ClosedRange", DeclKind::structure},
    {"n", "Swift.Range", DeclKind::structure},
    {"O", "Swift.ObjectIdentifier", DeclKind::structure},
    {"P", "Swift.UnsafePointer", DeclKind::structure},
    {"p", "Swift.UnsafeMutablePointer", DeclKind::structure},
    {"Q", "Swift.Equatable", DeclKind::protocol},
    {"q", "Swift.Optional", DeclKind::enumeration},
    {"R", "Swift.UnsafeBufferPointer", DeclKind::structure},
    {"r", "Swift.UnsafeMutableBufferPointer", DeclKind::structure},
    {"S", "Swift.String", DeclKind::structure},
    {"s", "Swift.Substring", DeclKind::structure},
    {"T", "Swift.Sequence", DeclKind::protocol},
    {"t", "Swift.IteratorProtocol", DeclKind::protocol},
    {"U", "Swift.UnsignedInteger", DeclKind::protocol},
    {"u", "Swift.UInt", DeclKind::structure},
    {"V", "Swift.UnsafeRawPointer", DeclKind::structure},
    {"v", "Swift.UnsafeMutableRawPointer", DeclKind::structure},
    {"W", "Swift.UnsafeRawBufferPointer", DeclKind::structure},
    {"w", "Swift.UnsafeMutableRawBufferPointer", DeclKind::structure},
    {"X", "Swift.RangeExpression", DeclKind::protocol},
    {"x", "Swift.Strideable", DeclKind::protocol},
    {"Y", "Swift.RawRepresentable", DeclKind::protocol},
    {"y", "Swift.StringProtocol", DeclKind::protocol},
    {"Z", "Swift.SignedInteger", DeclKind::protocol},
    {"z", "Swift.BinaryInteger", DeclKind::protocol},
    {"cA", "Swift.Actor", DeclKind::protocol},
    {"cC", "Swift.CheckedContinuation", DeclKind::structure},
    {"cc", "Swift.UnsafeContinuation", DeclKind::structure},
    {"cE", "Swift.CancellationError", DeclKind::structure},
    {"ce", "Swift.UnownedSerialExecutor", DeclKind::structure},
    {"cF", "Swift.Executor", DeclKind::protocol},
    {"cf", "Swift.SerialExecutor", DeclKind::protocol},
    {"cG", "Swift.TaskGroup", DeclKind::structure},
    {"cg", "Swift.ThrowingTaskGroup", DeclKind::structure},
    {"ch", "Swift.TaskExecutor", DeclKind::protocol},
    {"cI", "Swift.AsyncIteratorProtocol", DeclKind::protocol},
    {"ci", "Swift.AsyncSequence", DeclKind::protocol},
    {"cJ", "Swift.UnownedJob", DeclKind::structure},
    {"cM", "Swift.MainActor", DeclKind::class_type},
    {"cP", "Swift.TaskPriority", DeclKind::structure},
    {"cS", "Swift.AsyncStream", DeclKind::structure},
    {"cs", "Swift.AsyncThrowingStream", DeclKind::structure},
    {"cT", "Swift.Task", DeclKind::structure},
    {"ct", "Swift.UnsafeCurrentTask", DeclKind::structure},
});

using Word = std::pair<std::string_view, std::string_view>;

/// What follows `B`.
inline constexpr auto builtin_types = std::to_array<Word>({
    {"A", "ImplicitActor"},
    {"B", "UnsafeValueBuffer"},
    {"b", "BridgeObject"},
    {"c", "RawUnsafeContinuation"},
    {"D", "DefaultActorStorage"},
    {"d", "NonDefaultDistributedActorStorage"},
    {"e", "Executor"},
    {"I", "IntLiteral"},
    {"j", "Job"},
    {"O", "UnknownObject"},
    {"o", "NativeObject"},
    {"p", "RawPointer"},
    {"w", "Word"},
});

/// They follow the type of a function's parameter.
inline constexpr auto parameter_modifiers = std::to_array<Word>({
    {"z", "inout"},
    {"n", "consuming"},
    {"h", "borrowing"},
    {"Yi", "isolated"},
    {"Yk", "@noDerivative"},
    {"Yt", "_const"},
    {"Yu", "sending"},
});

inline constexpr auto function_attributes = std::to_array<Word>({
    {"Yb", "@Sendable"},
    {"YA", "@isolated(any)"},
    {"YC", "nonisolated(nonsending)"},
    {"Yjd", "@differentiable"},
    {"Yjf", "@differentiable(_forward)"},
    {"Yjl", "@differentiable(_linear)"},
    {"Yjr", "@differentiable(reverse)"},
    // Its result is `sending`, which the tree has no place for.
    {"YT", ""},
});

}  // namespace ivarfit::swift::abbreviations
