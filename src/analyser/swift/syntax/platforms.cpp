#include "swift/syntax/platforms.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <array>

namespace ivarfit::swift::syntax {
namespace {

std::string_view os_condition_of(Platform platform) {
  const std::string_view name = name_of(platform);
  if (platform == Platform::macos) return "macOS";
  if (name.starts_with("tvos")) return "tvOS";
  if (name.starts_with("watchos")) return "watchOS";
  return name.starts_with("visionos") ? "visionOS" : "iOS";
}

std::string_view arch_condition_of(Arch arch) {
  if (arch == Arch::arm64e) return "arm64";
  return arch == Arch::armv7 || arch == Arch::armv7k ? "arm" : name_of(arch);
}

bool has_word(llvm::StringRef words, llvm::StringRef word) {
  return llvm::is_contained(llvm::split(words, ' '), word);
}

/// Modules, the platforms that have them, and those that lack them. Of any other platform nothing is claimed.
struct ModuleGroup {
  std::string_view modules;
  std::string_view present;
  std::string_view absent;
};

constexpr std::string_view every_platform = "iOS macOS Catalyst tvOS watchOS visionOS";

constexpr std::array<ModuleGroup, 9> module_groups{{
    {"Swift Foundation CoreFoundation Darwin Dispatch ObjectiveC os OSLog Combine SwiftUI Observation "
     "SwiftData "
     "CoreData CoreGraphics CoreText CoreLocation CoreMedia CoreML CryptoKit CommonCrypto Security Network "
     "AVFoundation AVKit Accelerate simd ImageIO MapKit StoreKit CloudKit Charts AppIntents "
     "UserNotifications "
     "UniformTypeIdentifiers AuthenticationServices NaturalLanguage Synchronization _Concurrency "
     "_StringProcessing RegexBuilder Compression SQLite3 zlib MachO CoreTransferable DeviceCheck TipKit "
     "DeveloperToolsSupport",
     every_platform, ""},
    {"Glibc Musl Android Bionic WinSDK ucrt CRT WASILibc FoundationNetworking FoundationXML "
     "FoundationEssentials",
     "", every_platform},
    {"UIKit MobileCoreServices", "iOS Catalyst tvOS watchOS visionOS", "macOS"},
    {"AppKit Cocoa", "macOS Catalyst", "iOS tvOS watchOS visionOS"},
    {"WatchKit", "watchOS", "macOS tvOS visionOS"},
    {"CoreImage QuartzCore Metal MetalKit SystemConfiguration Photos Vision VideoToolbox",
     "iOS macOS Catalyst tvOS visionOS", "watchOS"},
    {"WebKit SafariServices PDFKit QuickLook FoundationModels", "iOS macOS Catalyst visionOS", ""},
    {"ActivityKit WidgetKit MessageUI CoreTelephony LocalAuthentication PhotosUI CoreMotion CoreHaptics "
     "Contacts "
     "WatchConnectivity CarPlay HealthKit AdSupport AppTrackingTransparency BackgroundTasks MetricKit "
     "Translation "
     "_Translation_SwiftUI AlarmKit",
     "iOS", ""},
    {"XCTest Testing Accessibility Accounts AddressBook ApplicationServices ARKit AudioToolbox AVFAudio "
     "CallKit Carbon "
     "CFNetwork ContactsUI CoreAudio CoreBluetooth CoreNFC CoreServices CoreSpotlight CoreVideo Distributed "
     "EventKit "
     "EventKitUI FileProvider GameController GameKit Intents IntentsUI IOKit JavaScriptCore LinkPresentation "
     "MediaPlayer NetworkExtension NotificationCenter PassKit PencilKit PushKit Quartz QuickLookThumbnailing "
     "QuickLookUI RealityKit ReplayKit SceneKit ScreenCaptureKit ServiceManagement Social Speech SpriteKit "
     "Symbols "
     "System TVServices TVUIKit UserNotificationsUI VisionKit",
     "", ""},
}};

}  // namespace

std::optional<bool> target_answers(const Target& target, std::string_view question,
                                   std::string_view argument) {
  if (question == "os") {
    if (argument == "OSX") argument = "macOS";
    if (argument == "xrOS") argument = "visionOS";
    return argument == os_condition_of(target.platform) || argument == "anyAppleOS";
  }
  if (question == "arch") return argument == arch_condition_of(target.arch);
  if (question == "targetEnvironment")
    return argument == "simulator" ? target.is_simulator() : target.platform == Platform::maccatalyst;
  if (question == "_endian") return argument == "little";
  if (question == "_runtime") return argument == "_ObjC" || argument == "_multithreaded";
  if (question == "_pointerBitWidth") return argument == (target.word_size() == 8 ? "_64" : "_32");
  if (question == "_ptrauth") return (argument == "_arm64e") == (target.arch == Arch::arm64e);
  return std::nullopt;
}

std::optional<bool> system_has_module(Platform platform, std::string_view module) {
  const std::string_view os = platform == Platform::maccatalyst ? "Catalyst" : os_condition_of(platform);
  for (const ModuleGroup& group : module_groups) {
    if (!has_word(group.modules, module)) continue;
    if (has_word(group.present, os)) return true;
    if (has_word(group.absent, os)) return false;
  }
  return std::nullopt;
}

bool is_system_module(std::string_view module) {
  return std::ranges::any_of(module_groups,
                             [&](const ModuleGroup& group) { return has_word(group.modules, module); });
}

}  // namespace ivarfit::swift::syntax
