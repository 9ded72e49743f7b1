import SwiftUI
typealias Two<T> = (T, label: T?)
protocol P: AnyObject where Self: Base<Int> { associatedtype Item; typealias Unit = Int8 }
indirect enum Tree<T: P> { case leaf, node(Tree, T.Item), pair(Two<T> = .init()) }
@objc enum Mode: UInt8 { case a = 1, `b` }
class Base<T> { struct Inner { var a: T }; weak var p: (any P & Sendable)?; init?(a: T...) throws(E) {} }
@Observable final class Heir: Base<Int>, P { lazy var a: Inner! = nil; unowned(unsafe) let b: Self.Type }
extension Heir.Inner { actor Deep { var f: @convention(c) (inout [4 of Int]) async -> [String: Any] } }
#if os(iOS) && !(DEBUG || canImport(Kit)) && compiler(>=6.2)
struct A { var a, b: Int { didSet {} } }
#else
@attached(member) macro M() = #externalMacro(module: "M", type: "T")
#endif
