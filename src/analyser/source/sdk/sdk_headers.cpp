#include "source/sdk/sdk_headers.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "source/text/words.h"

namespace ivarfit::source {
namespace {

using namespace std::string_view_literals;

constexpr std::pair<std::string_view, std::string_view> builtin_headers[] = {
#include "builtin_headers.inc"
};

constexpr std::string_view frameworks_everywhere = R"(
    Foundation CoreFoundation CoreGraphics CoreText CoreData CoreLocation CoreMedia CoreVideo CoreAudio
    ImageIO Security Accelerate AVFoundation CoreServices Network UniformTypeIdentifiers UserNotifications
    OSLog)";
constexpr std::string_view frameworks_on_ios_and_mac = R"(
    QuartzCore CoreImage CFNetwork WebKit JavaScriptCore SystemConfiguration StoreKit MapKit Metal MetalKit
    GLKit MetalPerformanceShaders AVKit AVFAudio AudioToolbox AudioUnit VideoToolbox MediaPlayer Photos
    PhotosUI Contacts ContactsUI AddressBook EventKit CloudKit CoreBluetooth CoreMotion CoreML Vision
    SceneKit SpriteKit GameKit GameController SafariServices LocalAuthentication AuthenticationServices
    AdSupport AppTrackingTransparency CoreTelephony CoreSpotlight CoreHaptics PassKit PushKit CallKit
    Intents NetworkExtension MetricKit PDFKit QuickLook ReplayKit Social Accounts Speech NaturalLanguage
    LinkPresentation DeviceCheck IOSurface XCTest)";
constexpr std::string_view frameworks_not_on_mac = R"(
    UIKit MobileCoreServices OpenGLES MessageUI AssetsLibrary AddressBookUI EventKitUI ARKit HealthKit
    CoreNFC WatchConnectivity BackgroundTasks CarPlay)";
constexpr std::string_view frameworks_only_on_mac = R"(
    AppKit Cocoa Carbon ApplicationServices IOKit OpenGL Quartz ServiceManagement ScriptingBridge
    DiskArbitration)";
constexpr std::string_view system_folders = R"(
    sys mach mach-o machine objc os dispatch libkern malloc pthread net netinet netinet6 arpa simd xpc uuid
    bsm CommonCrypto libxml)";
constexpr std::string_view system_headers = R"(
    Availability.h AvailabilityMacros.h AvailabilityVersions.h TargetConditionals.h AssertMacros.h
    MacTypes.h Block.h assert.h complex.h ctype.h errno.h fenv.h locale.h math.h setjmp.h signal.h stdio.h
    stdlib.h string.h strings.h time.h wchar.h wctype.h tgmath.h unistd.h fcntl.h dirent.h dlfcn.h pthread.h
    sched.h semaphore.h poll.h pwd.h grp.h netdb.h ifaddrs.h resolv.h termios.h syslog.h asl.h execinfo.h
    cxxabi.h unwind.h libgen.h getopt.h glob.h fnmatch.h regex.h spawn.h iconv.h xlocale.h memory.h alloca.h
    notify.h copyfile.h compression.h dns_sd.h zlib.h sqlite3.h sysexits.h ptrauth.h arm_neon.h immintrin.h
    emmintrin.h xmmintrin.h)";
constexpr std::string_view cxx_headers = R"(
    algorithm any array atomic bit bitset cassert cctype cerrno cfloat charconv chrono cinttypes climits
    clocale cmath codecvt compare complex concepts condition_variable csignal cstdarg cstddef cstdint cstdio
    cstdlib cstring ctime cwchar deque exception filesystem format forward_list fstream functional future
    initializer_list iomanip ios iosfwd iostream istream iterator limits list locale map memory mutex new
    numbers numeric optional ostream queue random ranges ratio regex set shared_mutex span sstream stack
    stdexcept streambuf string string_view system_error thread tuple type_traits typeindex typeinfo
    unordered_map unordered_set utility valarray variant vector version)";
constexpr std::string_view apple_prefixes = R"(
    NS UI CA CB CF CG CI CL CM CN CT CV AV AS AR EK GK GLK HK LA MF MK ML MP MTK MTL PH PK QL SCN SF SK UN
    VN WK XC)";

/// Macs ignore letter case in paths.
bool lists(llvm::StringRef list, llvm::StringRef name) {
  return any_word_of(list, [name](llvm::StringRef word) { return word.equals_insensitive(name); });
}

}  // namespace

SdkHeader classify_header(std::string_view name, Platform platform) {
  const auto [folder, file] = llvm::StringRef(name).split('/');
  if (file.empty()) {
    const bool listed =
        lists(system_headers, name) || (lists(cxx_headers, name) && llvm::isLower(name.front()));
    return listed ? SdkHeader::present : SdkHeader::foreign;
  }
  if (lists(system_folders, folder)) return SdkHeader::present;

  const bool mac = platform == Platform::macos;
  if (lists(mac ? frameworks_not_on_mac : frameworks_only_on_mac, folder)) {
    return platform == Platform::maccatalyst ? SdkHeader::likely : SdkHeader::absent;
  }
  const bool everywhere = lists(frameworks_everywhere, folder) || folder == "UIKit";
  if (!everywhere && !lists(frameworks_on_ios_and_mac, folder) &&
      !lists(mac ? frameworks_only_on_mac : frameworks_not_on_mac, folder)) {
    return SdkHeader::foreign;
  }
  const bool umbrella = file.equals_insensitive((folder + ".h").str());
  return umbrella && (everywhere || is_ios_or_macos(platform)) ? SdkHeader::present : SdkHeader::likely;
}

std::optional<std::string_view> builtin_header(std::string_view name) {
  for (const auto& [file, text] : builtin_headers) {
    if (file == name) return text;
  }
  return std::nullopt;
}

bool may_be_sdk_macro(std::string_view name) {
  constexpr std::string_view starts = R"(
    _ NS UI k API_ AF_ AI_ AT_ BIG_ENDIAN BSD BYTE_ORDER CLOCK_ CPU_ CTL_ DISPATCH_ DYLD_ EAGAIN EINTR ENO EVFILT_
    EXC_ F_ FD_ GL_ HAVE_UNISTD HW_ IFF_ INET IP_ IPPROTO_ IPV6_ KERN_ LC_ LIBXML_ LITTLE_ENDIAN MAC_OS MACH_ MADV_
    MAP_ MSG_ O_ OBJC_ OS_ PAGE_ PF_ POSIX_ PRI PROT_ PTHREAD_ QOS_ RLIMIT_ RTLD_ S_I SA_ SEEK_ SIG SO_ SOCK_ SOL_
    SQLITE_ SYS_ TARGET_ TASK_ TCP_ THREAD_ VM_ Z_ ZLIB_)";
  return has_apple_prefix(name) || lists(apple_prefixes, llvm::StringRef(name).split('_').first) ||
         any_word_of(starts,
                     [name](llvm::StringRef start) { return name.starts_with(std::string_view(start)); });
}

std::string_view prefix_of(std::string_view name) {
  const std::size_t capitals = llvm::StringRef(name).take_while(llvm::isUpper).size();
  return capitals >= 3 ? name.substr(0, capitals - 1) : std::string_view();
}

bool has_apple_prefix(std::string_view name) {
  // NSURLSession has the prefix NS, and no project may take that one or UIKit's.
  const std::string_view prefix = prefix_of(name);
  return prefix.starts_with("NS") || prefix.starts_with("UI") || lists(apple_prefixes, prefix);
}

}  // namespace ivarfit::source
