#include "swift/source/system_members.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace ivarfit::swift::source {
namespace {

/// Each is a list of words.
struct SystemMembers {
  std::string_view owners;
  std::string_view members;
  std::string_view type;
};

constexpr std::string_view integer_types = "Int UInt Int8 UInt8 Int16 UInt16 Int32 UInt32 Int64 UInt64";
constexpr std::string_view floating_types = "Double Float CGFloat Float16";
constexpr std::string_view geometry_types =
    "CGPoint CGSize CGRect CGVector CGAffineTransform UIEdgeInsets NSEdgeInsets NSDirectionalEdgeInsets "
    "UIOffset NSRange CMTime CMTimeRange";
constexpr std::string_view collection_types = "String Substring Array Set Dictionary Data";
constexpr std::string_view color_members =
    "black white gray red green blue yellow orange purple brown cyan clear lightGray darkGray label "
    "secondaryLabel systemBlue systemRed systemGreen systemGray systemOrange systemBackground "
    "withAlphaComponent";

constexpr auto system_members = std::to_array<SystemMembers>({
    {"", "NSLocalizedString NSTemporaryDirectory NSHomeDirectory NSStringFromClass", "String"},
    {"", "CACurrentMediaTime CFAbsoluteTimeGetCurrent", "Double"},
    {"", "NSNotFound", "Int"},
    {"", "mach_absolute_time", "UInt64"},
    {"", "NSMakeRange", "NSRange"},
    {"", "NSZeroRect NSMakeRect CGRectZero CGRectMake", "CGRect"},
    {"", "NSZeroSize NSMakeSize CGSizeZero CGSizeMake", "CGSize"},
    {"", "NSZeroPoint NSMakePoint CGPointZero CGPointMake", "CGPoint"},
    {"", "NSEdgeInsetsZero NSEdgeInsetsMake", "NSEdgeInsets"},
    {"", "CGColorSpaceCreateDeviceRGB", "CGColorSpace"},
    {integer_types, "zero max min random", "Self"},
    {floating_types,
     "zero pi infinity nan greatestFiniteMagnitude leastNormalMagnitude leastNonzeroMagnitude random rounded",
     "Self"},
    {"Bool", "random", "Self"},
    {geometry_types, "zero null infinite identity invalid indefinite", "Self"},
    {"CGRect CGSize CGPoint", "width height x y minX minY maxX maxY midX midY", "CGFloat"},
    {"CGRect", "size", "CGSize"},
    {collection_types, "count", "Int"},
    {collection_types, "isEmpty contains hasPrefix hasSuffix", "Bool"},
    {"String",
     "lowercased uppercased capitalized trimmingCharacters replacingOccurrences appending "
     "localizedStringWithFormat",
     "Self"},
    {"String", "data", "Data?"},
    {"Array Set", "map compactMap flatMap sorted", "[_]"},
    {"Array Set Dictionary", "filter", "Self"},
    {"Date", "now distantPast distantFuture addingTimeInterval", "Self"},
    {"Date", "timeIntervalSince1970 timeIntervalSinceReferenceDate timeIntervalSinceNow timeIntervalSince",
     "Double"},
    {"UUID", "uuidString", "String"},
    {"URL",
     "appending appendingPathComponent appendingPathExtension deletingLastPathComponent temporaryDirectory "
     "documentsDirectory cachesDirectory",
     "Self"},
    {"URL", "path absoluteString lastPathComponent", "String"},
    {"Calendar Locale TimeZone", "current autoupdatingCurrent", "Self"},
    {"CharacterSet",
     "whitespaces whitespacesAndNewlines newlines alphanumerics letters decimalDigits inverted union",
     "Self"},
    {"Duration", "zero seconds milliseconds microseconds nanoseconds", "Self"},
    {"DispatchTime", "now distantFuture", "Self"},
    {"DispatchQueue", "main global", "Self"},
    {"NotificationCenter FileManager UserDefaults URLSession URLSessionConfiguration URLCache Bundle "
     "OperationQueue RunLoop "
     "UIApplication UIScreen NSApplication NSWorkspace NSUbiquitousKeyValueStore HTTPCookieStorage WCSession "
     "SKPaymentQueue",
     "default standard shared main ephemeral", "Self"},
    {"UIDevice UNUserNotificationCenter", "current", "Self"},
    {"ProcessInfo", "processInfo", "Self"},
    {"AVAudioSession", "sharedInstance", "Self"},
    {"FileHandle", "standardInput standardOutput standardError nullDevice", "Self"},
    {"UIPasteboard NSPasteboard", "general", "Self"},
    {"NSHashTable NSMapTable NSPointerArray",
     "weakObjects strongToWeakObjects weakToStrongObjects weakToWeakObjects", "Self"},
    {"UIColor NSColor Color", color_members, "Self"},
    {"UIFont NSFont",
     "systemFont boldSystemFont preferredFont monospacedSystemFont monospacedDigitSystemFont", "Self"},
    {"UIFont NSFont", "systemFontSize smallSystemFontSize labelFontSize pointSize", "CGFloat"},
    {"UIScreen", "bounds", "CGRect"},
    {"UIScreen", "scale", "CGFloat"},
    {"UserDefaults", "bool", "Bool"},
    {"UserDefaults", "integer", "Int"},
    {"UserDefaults", "double", "Double"},
    {"UserDefaults", "string", "String?"},
    {"FileManager", "temporaryDirectory", "URL"},
    {"Timer", "publish", "Timer.TimerPublisher"},
    {"Timer.TimerPublisher", "autoconnect", "Publishers.Autoconnect<Timer.TimerPublisher>"},
});

/// Among labels, `_` is none and `*` is any. The first row that fits decides.
struct SystemInitialisers {
  std::string_view types;
  std::string_view labels;
  Failure failure;
};

constexpr auto system_initialisers = std::to_array<SystemInitialisers>({
    {"URL URLComponents Decimal", "string url dataRepresentation", Failure::possible},
    {"UUID", "uuidString", Failure::possible},
    {"TimeZone", "identifier abbreviation secondsFromGMT", Failure::possible},
    {"Data", "base64Encoded", Failure::possible},
    {"String", "data bytes utf8String validatingUTF8", Failure::possible},
    {"UIImage NSImage UIColor NSColor UIFont NSFont UserDefaults Bundle",
     "named systemName systemSymbolName name suiteName identifier data path url", Failure::possible},
    {"UTType", "_ filenameExtension mimeType", Failure::possible},
    {"Scalar Unicode.Scalar Bool UnsafePointer UnsafeMutablePointer UnsafeRawPointer OpaquePointer",
     "_ bitPattern", Failure::unknown},
    {"URL URLRequest UUID Data Date String Character Locale Calendar Decimal Array Set Dictionary "
     "ContiguousArray IndexPath IndexSet "
     "CharacterSet DateComponents AttributedString Color Font Image Text EdgeInsets Angle GridItem Logger "
     "OSSignposter "
     "OSAllocatedUnfairLock Mutex Atomic Task AsyncStream AsyncThrowingStream SIMD2 SIMD3 SIMD4 "
     "ObjectIdentifier AnyHashable UTType",
     "*", Failure::never},
    {integer_types, "*", Failure::never},
    {floating_types, "*", Failure::never},
});

bool is_listed_in(std::string_view words, std::string_view word) {
  return llvm::is_contained(llvm::split(llvm::StringRef(words), ' '), llvm::StringRef(word));
}

}  // namespace

std::string_view type_of_system_member(std::string_view owner, std::string_view member) {
  for (const SystemMembers& row : system_members) {
    if (is_listed_in(row.owners, owner) && is_listed_in(row.members, member)) return row.type;
  }
  return {};
}

Failure failure_of_system_initialiser(std::string_view type, std::string_view label) {
  if (label == "exactly") return Failure::possible;
  for (const SystemInitialisers& row : system_initialisers) {
    if (is_listed_in(row.types, type) &&
        (row.labels == "*" || is_listed_in(row.labels, label.empty() ? "_" : label)))
      return row.failure;
  }
  return Failure::unknown;
}

bool is_integer_type(std::string_view name) { return is_listed_in(integer_types, name); }
bool is_floating_type(std::string_view name) { return is_listed_in(floating_types, name); }

}  // namespace ivarfit::swift::source
