@propertyWrapper struct W<T> { var wrappedValue: [T]?; init(wrappedValue: T) {} }
extension EnvironmentValues { @Entry var key = 1.5e3 }
func make(_ a: Int, b: () -> Void = {}) -> S? { /* { /* } */ */ nil }
struct S {
  static let (x, y) = (-1 << 2, "\("a" + #"\#(1)"#)")
  @W var a = [1, 2]
  @Environment(\.key) var b
  var c = try? make(1) { }?.c ?? S.x > 0 ? Int("1")! : .max, d = /[a(]/, e = 0..<3
  var f = { () -> Int8 in 1 }(), g = { let v = W(wrappedValue: true); return v }()
  var h = """
    \([1: 2][1] as? Float)
    """
}
