#include "source/sdk/sdk_headers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

#include <algorithm>
#include <string>

#include "source/text/words.h"

// The lists are of names alone. What they call present is in the iOS 13.2 SDK and in a current macOS SDK.
namespace ivarfit::source {
namespace {

using namespace std::string_view_literals;

constexpr std::pair<std::string_view, std::string_view> builtin_headers[] = {
#include "builtin_headers.inc"
};

/// Macs ignore letter case in paths, so this does too.
class NameList {
 public:
  explicit NameList(llvm::StringRef words) {
    llvm::SmallVector<llvm::StringRef> each;
    llvm::SplitString(words, each);
    for (const llvm::StringRef word : each) names_.insert(word.lower());
  }
  [[nodiscard]] bool has(llvm::StringRef name) const { return names_.contains(name.lower()); }

 private:
  llvm::StringSet<> names_;
};

SdkHeader classify_framework(llvm::StringRef framework, llvm::StringRef file, Platform platform) {
  static const NameList everywhere(R"(
    Foundation CoreFoundation CoreGraphics CoreText CoreData CoreLocation CoreMedia CoreVideo CoreAudio
    ImageIO Security Accelerate AVFoundation CoreServices Network UniformTypeIdentifiers UserNotifications
    OSLog)");
  static const NameList on_ios_and_mac(R"(
    QuartzCore CoreImage CFNetwork WebKit JavaScriptCore SystemConfiguration StoreKit MapKit Metal MetalKit
    GLKit MetalPerformanceShaders AVKit AVFAudio AudioToolbox AudioUnit VideoToolbox MediaPlayer Photos
    PhotosUI Contacts ContactsUI AddressBook EventKit CloudKit CoreBluetooth CoreMotion CoreML Vision
    SceneKit SpriteKit GameKit GameController SafariServices LocalAuthentication AuthenticationServices
    AdSupport AppTrackingTransparency CoreTelephony CoreSpotlight CoreHaptics PassKit PushKit CallKit
    Intents NetworkExtension MetricKit PDFKit QuickLook ReplayKit Social Accounts Speech NaturalLanguage
    LinkPresentation DeviceCheck IOSurface CoreAudioKit CoreAudioTypes CoreMIDI ExternalAccessory FileProvider
    GameplayKit MediaAccessibility MediaToolbox ModelIO MultipeerConnectivity OpenAL PencilKit
    QuickLookThumbnailing UserNotificationsUI)");
  static const NameList not_on_mac(R"(
    UIKit MobileCoreServices OpenGLES MessageUI AssetsLibrary AddressBookUI EventKitUI CoreNFC WatchConnectivity CarPlay)");
  static const NameList only_on_mac(R"(
    AppKit Cocoa Carbon ApplicationServices OpenGL Quartz ServiceManagement ScriptingBridge DiskArbitration
    CoreWLAN IOBluetooth OSAKit SecurityInterface)");
  // These came to a platform late, or are there only for tests.
  static const NameList in_some_sdks(R"(
    ARKit AVRouting AdServices BackgroundTasks HealthKit HealthKitUI HomeKit IOKit IntentsUI MetalFX NotificationCenter
    ScreenCaptureKit UIUtilities VisionKit WatchKit WidgetKit XCTest iAd)");

  const bool mac = platform == Platform::macos;
  if (in_some_sdks.has(framework)) return SdkHeader::likely;
  if ((mac ? not_on_mac : only_on_mac).has(framework))
    return platform == Platform::maccatalyst ? SdkHeader::likely : SdkHeader::absent;
  const bool always = everywhere.has(framework) || framework == "UIKit";
  if (!always && !on_ios_and_mac.has(framework) && !(mac ? only_on_mac : not_on_mac).has(framework))
    return SdkHeader::foreign;
  const bool umbrella = file.equals_insensitive((framework + ".h").str());
  return umbrella && (always || is_ios_or_macos(platform)) ? SdkHeader::present : SdkHeader::likely;
}

SdkHeader classify_c_header(llvm::StringRef name) {
  static const NameList of_the_compiler(
      "arm_acle arm_neon cpuid emmintrin immintrin nmmintrin pmmintrin ptrauth smmintrin tgmath tmmintrin "
      "unwind x86intrin xmmintrin");
  static const NameList present(R"(
    Availability AvailabilityInternal AvailabilityMacros AvailabilityVersions AssertMacros Block ConditionalMacros MacTypes
    TargetConditionals aio alloca asl assert bzlib complex compression copyfile crt_externs ctype cxxabi dirent dlfcn dns_sd
    err errno execinfo fcntl fenv fnmatch fts ftw getopt glob grp iconv ifaddrs langinfo libgen libunwind locale math memory
    netdb notify paths poll pthread pwd regex removefile resolv sched search semaphore setjmp signal spawn sqlite3 stdio
    stdlib string strings sysexits syslog termios time ucontext unistd utime utmpx wchar wctype xlocale zconf zlib
    sys/_types sys/acl sys/aio sys/attr sys/cdefs sys/clonefile sys/dir sys/dirent sys/errno sys/event sys/fcntl sys/file
    sys/filio sys/ioccom sys/ioctl sys/ipc sys/kdebug_signpost sys/lock sys/mman sys/mount sys/msg sys/param sys/paths sys/poll
    sys/proc sys/qos sys/queue sys/resource sys/select sys/sem sys/semaphore sys/shm sys/signal sys/socket sys/sockio sys/spawn
    sys/stat sys/statvfs sys/stdio sys/syscall sys/sysctl sys/syslimits sys/syslog sys/termios sys/time sys/timeb sys/times
    sys/ttycom sys/types sys/ucontext sys/ucred sys/uio sys/un sys/unistd sys/utsname sys/wait sys/xattr
    net/ethernet net/if net/if_dl net/if_types net/if_var netinet/icmp6 netinet/in netinet/in_systm netinet/ip netinet/ip6
    netinet/ip_icmp netinet/tcp netinet/udp netinet6/in6 arpa/inet arpa/nameser machine/endian machine/limits machine/param
    machine/types mach/clock mach/clock_types mach/error mach/exception mach/exception_types mach/host_info mach/kern_return
    mach/mach mach/mach_error mach/mach_host mach/mach_init mach/mach_port mach/mach_time mach/mach_traps mach/mach_types
    mach/machine mach/message mach/port mach/semaphore mach/task mach/task_info mach/thread_act mach/thread_info
    mach/thread_policy mach/thread_status mach/vm_map mach/vm_page_size mach/vm_param mach/vm_statistics mach/vm_types
    mach-o/arch mach-o/dyld mach-o/dyld_images mach-o/fat mach-o/getsect mach-o/ldsyms mach-o/loader mach-o/nlist mach-o/stab
    objc/NSObjCRuntime objc/NSObject objc/message objc/objc objc/objc-api objc/objc-exception objc/objc-sync objc/runtime
    os/activity os/availability os/base os/lock os/log os/object os/overflow os/signpost os/trace dispatch/dispatch dispatch/once
    dispatch/queue libkern/OSAtomic libkern/OSByteOrder libkern/OSCacheControl malloc/malloc pthread/introspection
    pthread/pthread pthread/qos simd/simd uuid/uuid bsm/audit CommonCrypto/CommonCrypto CommonCrypto/CommonCryptor
    CommonCrypto/CommonDigest CommonCrypto/CommonHMAC CommonCrypto/CommonKeyDerivation CommonCrypto/CommonRandom)");
  static const NameList of_other_systems(R"(
    argp byteswap elf features io link malloc mcheck mntent mqueue process pty shadow stdio_ext syscall threads
    intrin windows winsock2 ws2tcpip sys/auxv sys/capability sys/epoll sys/eventfd sys/fanotify sys/fsuid sys/inotify sys/io
    sys/klog sys/personality sys/pidfd sys/prctl sys/procfs sys/reg sys/rseq sys/sendfile sys/signalfd sys/single_threaded
    sys/soundcard sys/statfs sys/swap sys/sysinfo sys/sysmacros sys/system_properties sys/timerfd sys/vfs net/if_packet
    netinet/ether netinet/sctp)");
  static const NameList system_folders(
      "sys mach mach-o machine objc os dispatch libkern malloc pthread net netinet netinet6 arpa simd xpc "
      "uuid bsm CommonCrypto libxml");
  static const NameList other_folders("android asm asm-generic bits gnu linux netpacket tr1");

  const auto [folder, file] = name.split('/');
  if (!file.empty() && other_folders.has(folder)) return SdkHeader::absent;
  if (!name.consume_back_insensitive(".h")) return SdkHeader::foreign;
  if (of_the_compiler.has(name)) return SdkHeader::toolchain;
  if (present.has(name)) return SdkHeader::present;
  if (of_other_systems.has(name)) return SdkHeader::absent;
  return !file.empty() && system_folders.has(folder) ? SdkHeader::likely : SdkHeader::foreign;
}

SdkHeader classify_cxx_header(llvm::StringRef name) {
  static const NameList present(R"(
    algorithm any array atomic barrier bit bitset cassert ccomplex cctype cerrno cfenv cfloat charconv chrono cinttypes
    ciso646 climits clocale cmath codecvt compare complex concepts condition_variable csetjmp csignal cstdarg cstdbool cstddef
    cstdint cstdio cstdlib cstring ctgmath ctime cwchar cwctype deque exception execution filesystem forward_list fstream
    functional future initializer_list iomanip ios iosfwd iostream istream iterator latch limits list locale map memory mutex
    new numbers numeric optional ostream queue random ratio regex scoped_allocator semaphore set shared_mutex span sstream stack
    stdexcept streambuf string string_view system_error thread tuple type_traits typeindex typeinfo unordered_map
    unordered_set utility valarray variant vector version)");
  static const NameList recent(R"(
    coroutine cuchar expected flat_map flat_set format generator mdspan memory_resource print ranges source_location
    spanstream stacktrace stdfloat stop_token syncstream)");
  if (name.empty() || !llvm::isLower(name.front()) || name.contains('.')) return SdkHeader::foreign;
  if (present.has(name)) return SdkHeader::toolchain;
  return recent.has(name) || name.starts_with("experimental/") || name.starts_with("ext/")
             ? SdkHeader::likely
             : SdkHeader::foreign;
}

bool is_apple_prefix(llvm::StringRef prefix) {
  static const NameList prefixes(
      "NS UI CA CB CF CG CI CL CM CN CT CV AV AS AR EK GK GLK HK LA MF MK ML MP MTK MTL PH PK QL SCN SF SK "
      "UN VN WK XC");
  return prefixes.has(prefix);
}

}  // namespace

SdkHeader classify_header(std::string_view name, Platform platform, Language language) {
  if (const SdkHeader kind = classify_cxx_header(name); kind != SdkHeader::foreign)
    return is_cxx(language) ? kind : SdkHeader::absent;
  if (const SdkHeader kind = classify_c_header(name); kind != SdkHeader::foreign) return kind;
  const auto [folder, file] = llvm::StringRef(name).split('/');
  return file.empty() ? SdkHeader::foreign : classify_framework(folder, file, platform);
}

std::optional<std::string_view> builtin_header(std::string_view name) {
  for (const auto& [file, text] : builtin_headers) {
    if (file == name) return text;
  }
  return std::nullopt;
}

bool may_be_sdk_macro(std::string_view name) {
  constexpr std::string_view of_the_system = R"(
    _* NS* UI* CF* CG* API_* AF_* AI_* AT_* ATTR_* BIG_ENDIAN BSD* BUS_* BYTE_ORDER CC_* CLOCK_* CMSG_* CPU_* CPUFAMILY_* CTL_*
    DISPATCH_* DT_* DYLD_* EAI_* EV_* EVFILT_* EXC_* F_* FD_* FIO* FNM_* FP_* FPE_* GL_* GLOB_* HAVE_UNISTD* HOST_* HUGE_VAL* HW_*
    IFF_* IFNAMSIZ ILL_* IN6* INADDR_* INET* INFINITY IOV_MAX IP_* IPPROTO_* IPV6_* KERN_* LC_* LIBXML_* LITTLE_ENDIAN LOCK_EX M_*
    MAC_OS* MACH_* MADV_* MAP_* MAXHOSTNAMELEN MAXPATHLEN MCAST_* MNT_* MS_ASYNC MS_SYNC MSG_* NAN NI_* NOTE_* O_* OBJC_* OPEN_MAX OS_*
    PAGE_* PF_* PIPE_BUF POLL* POSIX_* PRId* PRIu* PRIx* PRIO_* PROT_* PTHREAD_* QOS_* RLIM* RTLD_* RUSAGE_* S_I* SA_* SCM_*
    SEEK_* SEGV_* SEM_* SHUT_* SIG* SIOC* SO_* SOCK_* SOL_* SOMAXCONN SQLITE_* SSIZE_MAX STAILQ_* SYS_* TAILQ_* TARGET_* TASK_* TCP_*
    THREAD_* TIME_UTC TIOC* UTIME_* VM_* WCOREDUMP WNOHANG XATTR_* Z_* ZLIB_* assert howmany hton* major minor ntoh* roundup
    st_* timeradd timercmp timersub)";
  const llvm::StringRef text = name;
  const bool is_error_code = text.size() > 2 && text.front() == 'E' && llvm::all_of(text, llvm::isUpper);
  const bool is_constant = text.size() > 1 && text[0] == 'k' && llvm::isUpper(text[1]);
  // Projects share the other frameworks' prefixes, and a framework's own macros are of a few kinds.
  const auto [prefix, rest] = text.split('_');
  const bool of_a_framework =
      is_apple_prefix(prefix) &&
      is_among(rest, "API_* AVAILABLE* DEPRECATED* EXPORT* EXTERN* INLINE* SWIFT_* VERSION*");
  return is_error_code || is_constant || of_a_framework || is_among(name, of_the_system);
}

std::string_view prefix_of(std::string_view name) {
  const std::size_t capitals = llvm::StringRef(name).take_while(llvm::isUpper).size();
  return capitals >= 3 ? name.substr(0, capitals - 1) : std::string_view();
}

bool has_apple_prefix(std::string_view name) {
  // NSURLSession has the prefix NS, and no project may take that one or UIKit's.
  const std::string_view prefix = prefix_of(name);
  return prefix.starts_with("NS") || prefix.starts_with("UI") || is_apple_prefix(prefix);
}

}  // namespace ivarfit::source
