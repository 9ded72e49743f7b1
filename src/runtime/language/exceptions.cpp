// Objective-C exceptions are C++ exceptions that hold an object pointer. The compiler describes each @catch
// with a record shaped like a std::type_info, whose virtual functions it leaves to us. The C++ library's own
// personality routine then does the unwinding, and the two languages' exceptions mix freely.
#include "runtime/language/exceptions.h"

#include <cxxabi.h>
#include <objc/objc-exception.h>
#include <objc/objc-internal.h>
#include <unwind.h>

#include <exception>
#include <typeinfo>

#include "runtime/bridge.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/selectors.h"
#include "runtime/objects/isa.h"
#include "runtime/support/fatal.h"

namespace ivarfit::runtime {

struct CatchType {
  const void* virtual_functions;
  const char* name;
  /// Null for @catch (id).
  Class cls;
};

/// The layout of libstdc++'s table for std::type_info. An object points at the first function.
struct CatchTypeTable {
  std::ptrdiff_t offset_to_top;
  const std::type_info* dynamic_type;
  void (*destructors[2])();
  bool (*is_pointer)();
  bool (*is_function)();
  bool (*catches)(const CatchType* self, const CatchType* thrown, void** object);
  bool (*upcasts)();
};

[[gnu::visibility("default")]] extern const CatchTypeTable catch_type_table asm("objc_ehtype_vtable");
[[gnu::visibility("default")]] extern const CatchType any_object_type asm("OBJC_EHTYPE_id");

namespace {

constinit std::atomic<objc_exception_preprocessor> exception_preprocessor =
    +[](id exception) { return exception; };
constinit std::atomic<objc_uncaught_exception_handler> uncaught_handler = +[](id /*exception*/) {};
constinit std::atomic<objc_exception_matcher> exception_matcher = +[](Class catch_type, id exception) -> int {
  return exception != nullptr && class_of(exception)->descends_from(catch_type);
};

/// Every object is thrown as `id`; what it is shows only here, when a @catch is tried.
bool catches(const CatchType* self, const CatchType* thrown, void** object) {
  if (thrown != &any_object_type) return false;
  if (self == &any_object_type) return true;
  return self->cls != nullptr && exception_matcher.load()(self->cls, static_cast<id>(*object)) != 0;
}

std::type_info* thrown_type() {
  return reinterpret_cast<std::type_info*>(const_cast<CatchType*>(&any_object_type));
}

/// An instance of a bare root class can be thrown, too.
bool is_counted(id object) {
  return object != nullptr && implements(class_of(object), selectors.retain) &&
         implements(class_of(object), selectors.release);
}

void release_thrown(void* storage) { objc_release(*static_cast<id*>(storage)); }

/// The object of the exception being handled. An exception_ptr is the address of the thrown value.
id current_thrown_object() {
  const std::exception_ptr current = std::current_exception();
  static_assert(sizeof(current) == sizeof(id*));
  return **reinterpret_cast<id* const*>(&current);
}

constinit std::terminate_handler previous_terminate = nullptr;

void report_termination() {
  if (std::current_exception() == nullptr || abi::__cxa_current_exception_type() != thrown_type()) {
    return previous_terminate();
  }
  id exception = current_thrown_object();
  uncaught_handler.load()(exception);
  const std::optional<std::string> text = text_of_exception(exception);
  fatal("uncaught exception of class %s%s%s", object_getClassName(exception), text ? ": " : "",
        text.value_or("").c_str());
}

}  // namespace

constinit const CatchTypeTable catch_type_table{
    .dynamic_type = &typeid(std::type_info),
    .is_pointer = [] { return true; },
    .is_function = [] { return false; },
    .catches = catches,
    .upcasts = [] { return false; },
};

constinit const CatchType any_object_type{&catch_type_table.destructors, "id", nullptr};

void report_uncaught_exceptions() { previous_terminate = std::set_terminate(report_termination); }

}  // namespace ivarfit::runtime

using namespace ivarfit::runtime;

using Personality = _Unwind_Reason_Code(int, _Unwind_Action, std::uint64_t, _Unwind_Exception*,
                                        _Unwind_Context*);
// NOLINTBEGIN(bugprone-reserved-identifier): the ABI's names.
extern "C" Personality __gxx_personality_v0;
OBJC_EXPORT Personality __objc_personality_v0;
// NOLINTEND(bugprone-reserved-identifier)

_Unwind_Reason_Code __objc_personality_v0(int version, _Unwind_Action actions, std::uint64_t exception_class,
                                          _Unwind_Exception* exception, _Unwind_Context* context) {
  return __gxx_personality_v0(version, actions, exception_class, exception, context);
}

void objc_exception_throw(id exception) {
  exception = exception_preprocessor.load()(exception);
  // Unwinding may release the thrower's reference before any @catch takes its own.
  const bool is_retained = is_counted(exception);
  if (is_retained) objc_retain(exception);
  auto* storage = static_cast<id*>(abi::__cxa_allocate_exception(sizeof(id)));
  *storage = exception;
  abi::__cxa_throw(static_cast<void*>(storage), thrown_type(), is_retained ? release_thrown : nullptr);
}

void objc_exception_rethrow() { abi::__cxa_rethrow(); }

id objc_begin_catch(void* unwind_exception) {
  return static_cast<id>(abi::__cxa_begin_catch(unwind_exception));
}

void objc_end_catch() { abi::__cxa_end_catch(); }

void objc_terminate() { std::terminate(); }

objc_exception_preprocessor objc_setExceptionPreprocessor(objc_exception_preprocessor hook) {
  return exception_preprocessor.exchange(hook);
}

objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher hook) {
  return exception_matcher.exchange(hook);
}

objc_uncaught_exception_handler objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler hook) {
  return uncaught_handler.exchange(hook);
}
