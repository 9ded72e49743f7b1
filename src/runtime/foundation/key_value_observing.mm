// Who observes what is kept in a table, so observing adds nothing to an object, not even an isa flag.
#include <Foundation/Foundation.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "runtime/foundation/key_values.h"
#include "runtime/foundation/misuse.h"
#include "runtime/foundation/notifying_class.h"
#include "runtime/foundation/root_class.h"
#include "runtime/foundation/text.h"
#include "runtime/support/immortal.h"
#include "runtime/tagged_pointer.h"

using namespace ivarfit::runtime;

NSKeyValueChangeKey const NSKeyValueChangeKindKey = @"kind";
NSKeyValueChangeKey const NSKeyValueChangeNewKey = @"new";
NSKeyValueChangeKey const NSKeyValueChangeOldKey = @"old";
NSKeyValueChangeKey const NSKeyValueChangeNotificationIsPriorKey = @"notificationIsPrior";

namespace {

struct Observation {
  id root;
  id observer;
  std::string path;
  NSKeyValueObservingOptions options;
  void *context;
  /// The objects that the path passes through after the root.
  NSMutableArray *links = [NSMutableArray new];
  /// One for each change that has begun and not ended.
  NSMutableArray *old_values = [NSMutableArray new];

  ~Observation() {
    [links release];
    [old_values release];
  }

  id value() const { return or_null([root valueForKeyPath:string_of(path)]); }
};

/// One key of an observation's path, on the object that has it.
struct Watch {
  std::string key;
  std::shared_ptr<Observation> observation;
};

/// A monitor guards the table, since it may be entered again, and survives fork.
id watch_lock() {
  static constinit StaticInstance token{};
  return token.object();
}

std::unordered_map<id, std::vector<Watch>> &watches() {
  static Immortal<std::unordered_map<id, std::vector<Watch>>> table;
  return *table;
}

/// The latest first, and any key's if none is given.
std::vector<std::shared_ptr<Observation>> observations_of(id object, NSString *key) {
  std::vector<std::shared_ptr<Observation>> found;
  @synchronized(watch_lock()) {
    if (!watches().contains(object)) return found;
    for (const Watch &watch : watches()[object]) {
      if (key == nil || watch.key == utf8_of(key)) found.insert(found.begin(), watch.observation);
    }
  }
  return found;
}

void unwatch(id object, const Observation &observation) {
  if (!watches().contains(object)) return;
  std::erase_if(watches()[object],
                [&](const Watch &watch) { return watch.observation.get() == &observation; });
  if (!watches()[object].empty()) return;
  watches().erase(object);
  stop_notifying(object);
}

/// The links outlive the lock, since releasing one may run any code.
void unwatch_links(const Observation &observation) {
  for (id link in observation.links) unwatch([[link retain] autorelease], observation);
  [observation.links removeAllObjects];
}

void end_observation(const Observation &observation) {
  @synchronized(watch_lock()) {
    unwatch_links(observation);
    unwatch(observation.root, observation);
  }
}

void forget_observers(id dying) {
  for (const auto &observation : observations_of(dying, nil)) end_observation(*observation);
}

void watch_key(id object, const std::string &key, const std::shared_ptr<Observation> &observation) {
  // These cannot change class, and have no setters.
  if (!is_tagged(object) && !object_isClass(object))
    start_notifying(object, string_of(key), forget_observers);
  watches()[object].push_back({key, observation});
}

bool is_watching(const std::shared_ptr<Observation> &observation) {
  return std::ranges::count(observations_of(observation->root, nil), observation) != 0;
}

/// Follows the path beyond the root, as it now stands.
void watch_links(const std::shared_ptr<Observation> &observation) {
  const std::string &path = observation->path;
  if (path.find('.') == std::string::npos) return;
  // Getters are the program's code, so they run before the lock is taken.
  std::vector<std::pair<id, std::string>> links;
  for (std::size_t dot = path.find('.'); dot != std::string::npos; dot = path.find('.', dot + 1)) {
    id link = [observation->root valueForKeyPath:string_of(path.substr(0, dot))];
    if (link != nil) links.emplace_back(link, path.substr(dot + 1, path.find('.', dot + 1) - dot - 1));
  }
  @synchronized(watch_lock()) {
    if (!is_watching(observation)) return;
    unwatch_links(*observation);
    for (const auto &[link, key] : links) {
      if (link == observation->root) continue;
      watch_key(link, key, observation);
      [observation->links addObject:link];
    }
  }
}

enum class Moment : std::uint8_t { before, after };

void notify(const std::shared_ptr<Observation> &observation, Moment moment, id old_value) {
  // An earlier observer may have removed this one.
  if (!is_watching(observation)) return;
  const NSKeyValueObservingOptions options = observation->options;
  NSMutableDictionary *change = [NSMutableDictionary dictionary];
  change[NSKeyValueChangeKindKey] = @(NSKeyValueChangeSetting);
  if ((options & NSKeyValueObservingOptionOld) != 0) change[NSKeyValueChangeOldKey] = old_value;
  if (moment == Moment::before) {
    change[NSKeyValueChangeNotificationIsPriorKey] = @YES;
  } else if ((options & NSKeyValueObservingOptionNew) != 0) {
    change[NSKeyValueChangeNewKey] = observation->value();
  }
  [observation->observer observeValueForKeyPath:string_of(observation->path)
                                       ofObject:observation->root
                                         change:change
                                        context:observation->context];
}

void remove_observer(id object, SEL caller, id observer, NSString *path, std::optional<void *> context) {
  for (const auto &observation : observations_of(object, nil)) {
    if (observation->root == object && observation->observer == observer &&
        observation->path == utf8_of(path) &&
        context.value_or(observation->context) == observation->context) {
      return end_observation(*observation);
    }
  }
  stop_in(object, caller, @"%s %p is not an observer of %@", object_getClassName(observer), observer, path);
}

}  // namespace

@implementation NSObject (NSKeyValueObserving)

- (void)addObserver:(NSObject *)observer
         forKeyPath:(NSString *)path
            options:(NSKeyValueObservingOptions)options
            context:(void *)context {
  require_object(self, _cmd, observer, "observer");
  require_object(self, _cmd, path, "key path");
  const auto observation = std::make_shared<Observation>(self, observer, utf8_of(path), options, context);
  @synchronized(watch_lock()) {
    watch_key(self, observation->path.substr(0, observation->path.find('.')), observation);
  }
  watch_links(observation);
  if ((options & NSKeyValueObservingOptionInitial) != 0) notify(observation, Moment::after, nil);
}

- (void)removeObserver:(NSObject *)observer forKeyPath:(NSString *)path {
  remove_observer(self, _cmd, observer, path, std::nullopt);
}

- (void)removeObserver:(NSObject *)observer forKeyPath:(NSString *)path context:(void *)context {
  remove_observer(self, _cmd, observer, path, context);
}

- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary<NSKeyValueChangeKey, id> *)change
                       context:(void *)context {
  stop_in(self, _cmd, @"the observer did not handle a change to %@", path);
}

+ (BOOL)automaticallyNotifiesObserversForKey:(NSString *)key {
  SEL for_key = sel_registerName(("automaticallyNotifiesObserversOf" + capitalized(key)).c_str());
  return ![self respondsToSelector:for_key] ||
         reinterpret_cast<BOOL (*)(id, SEL)>(objc_msgSend)(self, for_key);
}

- (void)willChangeValueForKey:(NSString *)key {
  require_object(self, _cmd, key, "key");
  for (const auto &observation : observations_of(self, key)) {
    const bool wants_old = (observation->options & NSKeyValueObservingOptionOld) != 0;
    id old_value = wants_old ? observation->value() : [NSNull null];
    @synchronized(watch_lock()) {
      [observation->old_values addObject:old_value];
    }
    if ((observation->options & NSKeyValueObservingOptionPrior) != 0) {
      notify(observation, Moment::before, old_value);
    }
  }
}

- (void)didChangeValueForKey:(NSString *)key {
  require_object(self, _cmd, key, "key");
  for (const auto &observation : observations_of(self, key)) {
    id old_value = nil;
    @synchronized(watch_lock()) {
      old_value = [[observation->old_values.lastObject retain] autorelease];
      [observation->old_values removeLastObject];
    }
    // A change that was never announced is not reported.
    if (old_value == nil) continue;
    watch_links(observation);
    notify(observation, Moment::after, old_value);
  }
}

@end
