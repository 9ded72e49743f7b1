// Compiled as the module Swift, so that a compiler with no Apple SDK can target Apple's systems.
// Each type has the storage of the real one, and no methods.

@_marker public protocol Copyable {}
@_marker public protocol Escapable {}
@_marker public protocol BitwiseCopyable {}
@_marker public protocol Sendable {}
public protocol Error: Sendable {}
public protocol ExpressibleByNilLiteral { init(nilLiteral: ()) }
public typealias Void = ()
public typealias AnyObject = Builtin.AnyObject
precedencegroup AssignmentPrecedence { assignment: true }

@frozen public struct Bool { let bit: Builtin.Int1 }
@frozen public struct Int8 { let bits: Builtin.Int8 }
@frozen public struct Int16 { let bits: Builtin.Int16 }
@frozen public struct Int32 { let bits: Builtin.Int32 }
@frozen public struct Int64 { let bits: Builtin.Int64 }
@frozen public struct Int { let bits: Builtin.Word }
@frozen public struct Float { let bits: Builtin.FPIEEE32 }
@frozen public struct Double { let bits: Builtin.FPIEEE64 }
@frozen public struct UnsafeRawPointer { let address: Builtin.RawPointer }
@frozen public struct String { let countAndFlags: Builtin.Int64, storage: Builtin.BridgeObject }
@frozen public struct Array<Element> { let storage: Builtin.BridgeObject }
@frozen public struct Range<Bound> { let lowerBound: Bound, upperBound: Bound }
@frozen public enum Never {}

@frozen public enum Result<Success, Failure> {
  case success(Success)
  case failure(Failure)
}

@frozen public enum Optional<Wrapped>: ExpressibleByNilLiteral {
  case none
  case some(Wrapped)

  @_transparent public init(nilLiteral: ()) { self = .none }
}
