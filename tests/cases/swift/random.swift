public protocol Plain {}
public protocol Other {}
public protocol Refined: Plain {}
public protocol Bound: AnyObject {}
public protocol Derived: Bound {}
@objc public protocol Foreign {}
public class Native {}
public class Bridged: NSObject {}
public enum G0<A> { case p0((A, Any.Type)) }
public enum T0 { case p0(Bool); case p1(Bool) }
public enum T1 { case e0, e1, e2, e3, e4, e5, e6 }
public enum T2 { case p1(T1); case p0((G0<Double>, G0<Int32>, Int64)); case e0, e1, e2 }
public class T3: NSObject { var t3_0: Int16?; var t3_1: Any; var t3_2: Double; init?(failing: ()) { return nil } }
public enum T4 { case p1(T2); case p0(Bool) }
public struct T5 { let t5_0: (any Sendable); var t5_1: (any Error); let t5_2: String; let t5_3: Bool?? }
public enum T6 { case p2(()?); case p3(Bool??); case p1(Double); case p4(T1); case p0((any Sendable)?) }
public enum T7 { case p0(T0); case p1(Int8) }
public enum T8 { indirect case p1((() -> Void)); case p2(AnyObject); case p0([Int]); case e0 }
public struct G9<A> { var g9_0: Double }
public enum T9 { case e0; case p1(String); case p0(Int64) }
public enum G10<A> { case p0(Native); case p1(A?) }
public struct T10 { var t10_0: (any Foreign.Type)?; var t10_1: Int }
public struct T11 { var t11_0: G9<T5> }
public enum T12 { case e0, e1, e2, e3, e4, e5, e6; case p0(T5) }
public struct G13<A> { let g13_0: A }
public class T13: T3 { var t13_0: Native; var t13_1: Double; var t13_2: Bool; let t13_3: T9; override init?(failing: ()) { return nil } }
public class G14<A> { init?(failing: ()) { return nil } }
public enum T14 { case e0; case p0((any Error)); case p1(Int32); case p3((any Foreign.Type)); indirect case p2((Never?, Int)); case p4(Range<Int>) }
public enum T15 { case e0 }
public enum T16 { case e0, e1, e2, e3, e4, e5, e6; case p0(Result<Int, Never>); case p1(T12); case p2(Double) }
public enum T17 { case e0, e1; case p1(T1); case p0(Int32) }
public struct T18 { var t18_0: Bool; let t18_1: Bool }
public enum T19 { case p0(T1) }
public enum T20 { case e0; case p2((T4, T9)); case p0(T2); case p1(T1) }
public struct T21 { let t21_0: Int; let t21_1: (Native, (Native.Type, Float, (@convention(c) () -> Void))) }
public struct G22<A, B> { var g22_0: Int64; let g22_1: B }
public enum T22 { case p0(Float); case e0, e1, e2, e3, e4, e5, e6; case p2(Int64?); indirect case p1((any Foreign)??) }
public class T23: G14<Double> { let t23_0: Bool; var t23_1: Int16; override init?(failing: ()) { return nil } }
public enum T24 { case p0(T14) }
public enum T25 { case p1(Native?); case p0(((any Error & Sendable), (Int8, Native, Native))) }
public struct T26 { var t26_0: (any Plain & Sendable); var t26_1: T2; var t26_2: T19 }
public struct T27 { let t27_0: T14; let t27_1: Int16; let t27_2: Int8 }
public enum T28 { case p0((any Plain & AnyObject)); case e0, e1; case p1(T26) }
public struct T29 { let t29_0: Native; let t29_1: Bool; let t29_2: Int64; var t29_3: (any Foreign.Type) }
public enum T30 { case e0, e1, e2, e3, e4, e5, e6; case p1((any Foreign & Other)?); indirect case p0((@convention(c) () -> Void)) }
public enum T31 { case e0 }
public enum T32 { case p1((any Foreign.Type)); case p4(Result<String, Int16>?); case p2(Native); case p3(T19?); case p0(Range<T17>); case e0 }
public enum T33 { case p0(G0<AnyObject>); case p1((any Foreign.Type)) }
public enum T34 { case e0, e1, e2; case p0(Double) }
public enum T35 {  }
public enum T36 { case e0, e1; case p0(Int16); case p1(Native) }
public enum T37 { case p1(NSObject); case p0(Result<(any Error & Sendable), Int32>); case e0 }
public class T38: T13 { var t38_0: G13<T10>; unowned(unsafe) var t38_1: (any Native & Plain)?; let t38_2: (any Bound & Plain)?; override init?(failing: ()) { return nil } }
public enum T39 { case p1((Int16, (@convention(block) () -> Void), G10<Bool>)); case p0([Int]); case e0 }
public enum T40 { case p0(T7); case p2((any Error & Sendable)); case e0; case p1(Int16) }
public enum T41 { case p0((any Foreign)); case p1(T5) }
public enum T42 { case p1(T0); case p0(String) }
public enum T43 { case e0, e1, e2; indirect case p0((T1, Bridged?, Int32)) }
public enum T44 { case p0(((Int32, (any Plain.Type), NSObject), Int8)) }
public enum T45 { case p2((any Bound)); case p0((T4, (Bool, Int16), T1)); indirect case p1(Double) }
public enum T46 { case e0 }
public struct G47<A, B> { unowned var g47_0: AnyObject?; let g47_1: B }
public struct T47 { let t47_0: Int64?; var t47_1: T39 }
public struct T48 { let t48_0: T16; let t48_1: (any Bound & Plain); var t48_2: (any Native & Plain) }
public enum G49<A, B> { case p0(B); case p1(Int64?) }
public enum T49 { case e0, e1, e2, e3, e4, e5, e6; case p1(T5); case p0((any Foreign & Other)); case p2(T8) }
public enum T50 { case p2(G10<G49<Native, (any Foreign.Type)>>); case p1(Int16); case p0((any Bound & Plain)?) }
public struct G51<A> { let g51_0: NSObject.Type }
public enum T51 { case p0(NSObject); case p2(T10); case p1(G13<(any Foreign.Type)>) }
public enum T52 { case p1(Int64??); case p0((any Error & Sendable)); case p2((any Plain)) }
public enum T53 { case p0((any Bound & Plain)??); case e0; case p1(T33) }
public class G54<A: AnyObject> { let g54_0: A; init?(failing: ()) { return nil } }
public class T54: T23 { override init?(failing: ()) { return nil } }
public struct T55 {  }
public struct T56 { var t56_0: G22<String?, (any Foreign)>; var t56_1: (any Derived); let t56_2: G22<T39, T25> }
public enum T57 { case p1(Int8); case p0(((any Foreign), Float, T24)) }
public struct T58 { let t58_0: String; let t58_1: Bool }
public enum T59 { case p2((T46, (Float, Double, Int))); case p1((T46, (any Foreign))); case e0, e1, e2, e3, e4, e5, e6; case p0(T6) }
public struct T60 { var t60_0: Range<T34> }
public enum T61 { case p3(Native); case p4((any Foreign & Other)); case p0(T41); case p2(Result<(any Foreign & Other), (any Bound & Plain)>); case p1(()) }
public class T62 { init?(failing: ()) { return nil } }
public enum G63<A: AnyObject> { case p0(A); case p1((any Plain & Sendable)) }
public enum T63 { indirect case p0((any Foreign & Other)); case e0 }
public enum T64 { case p0(G49<Native, Never??>); case p1(((any Plain & AnyObject)?, T29)) }
public struct T65 {  }
public enum T66 { case p0((Int64, Native, Bridged)); case p1(Bool) }
public enum T67 { case p4(G49<Result<Int32, Double>, (() -> Void)>); indirect case p0(Int8); case p3(Native?); case e0, e1, e2; case p1((any Foreign & Other)); case p2(Int64) }
public struct G68<A> { var g68_0: A }
public enum T68 { case p0((any Error & Sendable)?); case p2(T41?); case p4(Bool); case p3(Int32); case p1(Range<Double>) }
public struct T69 { var t69_0: T33 }
public enum G70<A> { case p0(A?); case p1((any Bound & Plain)) }
public struct T70 { var t70_0: (any Bound); var t70_1: Float; let t70_2: T65 }
public enum G71<A> { case p0(T49); case p2(A?); case p1(T65); case p3(A); case p4(A) }
public enum T71 { case p0((any Foreign & Other)); case p1(Int64?) }
public struct T72 { weak var t72_0: (any Derived)?; let t72_1: (any Plain & Other); var t72_2: T34; var t72_3: Range<(any Plain & AnyObject)> }
public struct T73 { let t73_0: T68?; let t73_1: Native; let t73_2: T46 }
public enum T74 { case p0(Double); case p1(G13<(any Plain.Type)>); case e0 }
public enum T75 { case e0; case p0(T59); case p1((T74, Int?)) }
public enum T76 { case p1((Double, Bool, Int32)?); case e0, e1, e2; case p0((Float, Bool)) }
public enum T77 { case p3(Bridged); case p1(Int); case p0(T68); case p4(Bridged); case p2(T49) }
public enum T78 { case e0, e1, e2; case p0(UnsafeRawPointer); case p2(T51); case p1(T30) }
public enum T79 { case p1(Int); case p0(T25) }
public enum T80 { case p0(T25); case e0, e1, e2 }
public struct T81 { let t81_0: (any Bound & Plain) }
public enum T82 { case p1(Int64?); case p0((any Refined & Plain)); case e0 }
public struct G83<A, B> { let g83_0: B }
public class T83 { var t83_0: Int16; init?(failing: ()) { return nil } }
public struct T84 { let t84_0: (T60, (any Foreign)); let t84_1: (any Plain & AnyObject); let t84_2: T41; var t84_3: (@convention(block) () -> Void) }
public struct G85<A> { weak var g85_0: (any Foreign)?; var g85_1: Bool; var g85_2: A; let g85_3: (any Sendable) }
public struct T85 { let t85_0: Native }
public class T86 { var t86_0: NSObject.Type; init?(failing: ()) { return nil } }
public enum T87 { case p0(T80); case e0 }
public enum T88 { case e0; indirect case p1((any Foreign & Other)); case p2(Double); case p0(Float) }
public enum T89 {  }
public struct G90<A> { var g90_0: Int64; var g90_1: Double }
public enum T90 { case p1(T52); case p0(T27) }
public enum T91 { indirect case p1(Int16); case p2((any Derived)); case p0(G85<(any Bound)>) }
public enum T92 { case e0; case p1(Bool); case p2(String); case p0((any Foreign & Other)) }
public enum T93 { case p1(Int64); case e0, e1; case p0((any Sendable)); case p4(NSObject); case p2(Double); indirect case p3((Int16, Int8, Int.Type)?) }
public struct G94<A: AnyObject> { let g94_0: A }
public enum T94 { indirect case p0(Int32?); case e0, e1 }
public struct T95 { let t95_0: (G71<Float>, (any Foreign), Bool) }
public class T96: NSObject { var t96_0: G71<Native>; let t96_1: (G90<(any Plain & AnyObject)>, (any Foreign)?, (any Foreign)?); let t96_2: T79; var t96_3: T71?; init?(failing: ()) { return nil } }
public enum G97<A> { case p2(Bool); case p0(A); case p1((any Plain & AnyObject)) }
public enum T97 { case p2(Bool); case p1(T40); indirect case p0((any Native & Plain)) }
public class T98 { let t98_0: G85<(any Bound)?>; var t98_1: Int.Type; init?(failing: ()) { return nil } }
public struct T99 { let t99_0: Int??; let t99_1: Result<(any Foreign & Other), T36>; var t99_2: Any }
public struct T100 { var t100_0: T69; let t100_1: (any Bound & Plain)? }
public enum T101 {  }
public struct T102 { var t102_0: (any Plain & Other); unowned(unsafe) var t102_1: (any Bound & Plain); var t102_2: G94<Native>; weak var t102_3: (any Plain & AnyObject)? }
public struct G103<A> {  }
public struct T103 {  }
public enum T104 { case e0 }
public enum T105 { case e0, e1, e2, e3, e4, e5, e6; case p1(T57); case p0(T52?) }
public struct T106 {  }
public enum T107 { case p0(Int8) }
public struct G108<A, B> {  }
public enum T108 { case p0(Range<G49<(any Foreign), Int16>>) }
public struct G109<A> {  }
public struct T109 { var t109_0: T93; unowned var t109_1: (any Bound) }
public enum T110 { case e0; case p2(T85); case p1(T79); case p0((() -> Void)) }
public enum T111 { case e0; case p1(()); case p0((any Bound)) }
public enum T112 { case e0, e1; case p0((Bool, T66)) }
public enum T113 { case p1(T108); case e0, e1; indirect case p0(Int64) }
public struct T114 {  }
public struct T115 { var t115_0: T109?; var t115_1: Native }
public enum T116 { case e0 }
public enum G117<A, B> { case e0; case p2(B); case p1(A); case p0(Int32) }
public enum T117 { case e0; indirect case p4((any Native & Plain)); case p2(Int16); case p1(NSObject); indirect case p3(Any); case p0((any Derived)?) }
public struct T118 { var t118_0: T113? }
public enum T119 { case p0(Int64); case p1(G103<T94>) }
public struct T120 { unowned(unsafe) var t120_0: (any Bound); weak var t120_1: (any Bound)? }
public enum T121 { case p0(G85<T76>); case e0; case p1(Native) }
public class T122: T13 { var t122_0: (Bool, Int.Type, Range<NSObject>); var t122_1: Float; let t122_2: Int16; override init?(failing: ()) { return nil } }
public class G123<A: AnyObject>: T122 { let g123_0: (); var g123_1: A; unowned(unsafe) var g123_2: (any Bound)?; override init?(failing: ()) { return nil } }
public enum T123 { case e0, e1; case p1(Bool); case p0((any Sendable)) }
public class T124 { let t124_0: Any; init?(failing: ()) { return nil } }
public struct T125 { let t125_0: Bridged; var t125_1: Int }
public enum T126 { case p1(Bool); case p3((Double?, (any Plain))); case p2((any Derived)); case p0(Int16??); case e0, e1, e2, e3, e4, e5, e6; indirect case p4(Result<Int, Int>) }
public class T127: G54<Native> { var t127_0: T114; var t127_1: Bool; let t127_2: T102; override init?(failing: ()) { return nil } }
public struct T128 { unowned var t128_0: (any Derived)?; let t128_1: Double; var t128_2: (any Bound)? }
public class T129: NSObject { let t129_0: T108; init?(failing: ()) { return nil } }
public enum G130<A> { case p0(G90<A>); case e0 }
public class T130 { var t130_0: Float; let t130_1: Native.Type; var t130_2: (any Foreign); init?(failing: ()) { return nil } }
public class T131: T62 { var t131_0: (any Foreign & Other); let t131_1: Double; override init?(failing: ()) { return nil } }
public class G132<A, B>: T3 { override init?(failing: ()) { return nil } }
public enum T132 { case p1(Int); case p0((Int32, (any Plain & Sendable), Int)?); case e0, e1 }
public class T133: G54<Native> { var t133_0: Bool; let t133_1: T72; override init?(failing: ()) { return nil } }
public struct T134 { var t134_0: T79; let t134_1: T74; let t134_2: Double }
public enum G135<A> { case p1(A?); case p0(A); case e0, e1, e2, e3, e4, e5, e6 }
public struct T135 { var t135_0: T90; var t135_1: Int.Type }
public struct T136 { let t136_0: Result<AnyObject, T80> }
public struct G137<A> { var g137_0: T106; var g137_1: Int64; var g137_2: (any Bound & Plain) }
public struct T137 { weak var t137_0: NSObject? }
public enum G138<A: AnyObject> { case p2((A?, A, NSObject)); case p0(A); indirect case p1(Bridged) }
public struct T138 { var t138_0: Bool; var t138_1: Double }
public struct T139 { var t139_0: (Double, (any Foreign & Other), Native) }
public struct G140<A, B> {  }
public enum T140 { case e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, e10, e11, e12, e13, e14, e15, e16, e17, e18, e19, e20, e21, e22, e23, e24, e25, e26, e27, e28, e29, e30, e31, e32, e33, e34, e35, e36, e37, e38, e39, e40, e41, e42, e43, e44, e45, e46, e47, e48, e49, e50, e51, e52, e53, e54, e55, e56, e57, e58, e59, e60, e61, e62, e63, e64, e65, e66, e67, e68, e69, e70, e71, e72, e73, e74, e75, e76, e77, e78, e79, e80, e81, e82, e83, e84, e85, e86, e87, e88, e89, e90, e91, e92, e93, e94, e95, e96, e97, e98, e99, e100, e101, e102, e103, e104, e105, e106, e107, e108, e109, e110, e111, e112, e113, e114, e115, e116, e117, e118, e119, e120, e121, e122, e123, e124, e125, e126, e127, e128, e129, e130, e131, e132, e133, e134, e135, e136, e137, e138, e139, e140, e141, e142, e143, e144, e145, e146, e147, e148, e149, e150, e151, e152, e153, e154, e155, e156, e157, e158, e159, e160, e161, e162, e163, e164, e165, e166, e167, e168, e169, e170, e171, e172, e173, e174, e175, e176, e177, e178, e179, e180, e181, e182, e183, e184, e185, e186, e187, e188, e189, e190, e191, e192, e193, e194, e195, e196, e197, e198, e199, e200, e201, e202, e203, e204, e205, e206, e207, e208, e209, e210, e211, e212, e213, e214, e215, e216, e217, e218, e219, e220, e221, e222, e223, e224, e225, e226, e227, e228, e229, e230, e231, e232, e233, e234, e235, e236, e237, e238, e239, e240, e241, e242, e243, e244, e245, e246, e247, e248, e249, e250, e251, e252, e253, e254; case p0(Bool) }
public class G141<A: AnyObject> { init?(failing: ()) { return nil } }
public enum T141 {  }
public class T142: NSObject { var t142_0: G138<Native>; var t142_1: Never?; let t142_2: Range<(any Refined & Plain)>; init?(failing: ()) { return nil } }
public enum T143 { case p0(String?); case p1(Native); case e0; case p2([Int]) }
public enum G144<A> { case e0, e1 }
public enum T144 { case e0; case p1(Native); case p0(T114) }
public enum T145 {  }
public class G146<A, B>: T54 { var g146_0: B; let g146_1: A; let g146_2: B; let g146_3: A; override init?(failing: ()) { return nil } }
public struct T146 { var t146_0: Bridged; let t146_1: Int32; weak var t146_2: (any Derived)?; var t146_3: G109<Result<Int, Never>> }
public struct T147 { var t147_0: (any Bound); let t147_1: T137; let t147_2: (any Foreign) }
public struct T148 { var t148_0: Bool }
public enum T149 { case e0, e1, e2; case p1((Bool, Float, AnyObject)?); case p0(T139) }
public enum G150<A> { case p0((T143, Int8?, A)) }
public struct T150 { var t150_0: Native; let t150_1: Bool??; let t150_2: T115; let t150_3: Native }
public enum T151 {  }
public enum T152 { case p2(Bool); case p0(T102); case p1(Native) }
public struct T153 {  }
public class G154<A> { let g154_0: G97<Double>?; let g154_1: AnyObject?; init?(failing: ()) { return nil } }
public enum T154 { case e0 }
public struct T155 { let t155_0: Int }
public struct T156 { let t156_0: (any Foreign & Other); let t156_1: (any Error & Sendable); var t156_2: G140<(any Plain & AnyObject)?, Result<Int, Never>>; weak var t156_3: Native? }
public enum T157 { indirect case p0(T120); case e0; case p1(Bool); case p2(Int32) }
public enum G158<A> { case e0, e1 }
public enum T158 { case p1(Result<Any?, T157>); case e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, e10, e11, e12, e13, e14, e15, e16, e17, e18, e19, e20, e21, e22, e23, e24, e25, e26, e27, e28, e29, e30, e31, e32, e33, e34, e35, e36, e37, e38, e39, e40, e41, e42, e43, e44, e45, e46, e47, e48, e49, e50, e51, e52, e53, e54, e55, e56, e57, e58, e59, e60, e61, e62, e63, e64, e65, e66, e67, e68, e69, e70, e71, e72, e73, e74, e75, e76, e77, e78, e79, e80, e81, e82, e83, e84, e85, e86, e87, e88, e89, e90, e91, e92, e93, e94, e95, e96, e97, e98, e99, e100, e101, e102, e103, e104, e105, e106, e107, e108, e109, e110, e111, e112, e113, e114, e115, e116, e117, e118, e119, e120, e121, e122, e123, e124, e125, e126, e127, e128, e129, e130, e131, e132, e133, e134, e135, e136, e137, e138, e139, e140, e141, e142, e143, e144, e145, e146, e147, e148, e149, e150, e151, e152, e153, e154, e155, e156, e157, e158, e159, e160, e161, e162, e163, e164, e165, e166, e167, e168, e169, e170, e171, e172, e173, e174, e175, e176, e177, e178, e179, e180, e181, e182, e183, e184, e185, e186, e187, e188, e189, e190, e191, e192, e193, e194, e195, e196, e197, e198, e199, e200, e201, e202, e203, e204, e205, e206, e207, e208, e209, e210, e211, e212, e213, e214, e215, e216, e217, e218, e219, e220, e221, e222, e223, e224, e225, e226, e227, e228, e229, e230, e231, e232, e233, e234, e235, e236, e237, e238, e239, e240, e241, e242, e243, e244, e245, e246, e247, e248, e249, e250, e251, e252, e253; case p0((Int16, Bool?)) }
public enum T159 { case p0((any Derived)); case e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, e10, e11, e12, e13, e14, e15, e16, e17, e18, e19, e20, e21, e22, e23, e24, e25, e26, e27, e28, e29, e30, e31, e32, e33, e34, e35, e36, e37, e38, e39, e40, e41, e42, e43, e44, e45, e46, e47, e48, e49, e50, e51, e52, e53, e54, e55, e56, e57, e58, e59, e60, e61, e62, e63, e64, e65, e66, e67, e68, e69, e70, e71, e72, e73, e74, e75, e76, e77, e78, e79, e80, e81, e82, e83, e84, e85, e86, e87, e88, e89, e90, e91, e92, e93, e94, e95, e96, e97, e98, e99, e100, e101, e102, e103, e104, e105, e106, e107, e108, e109, e110, e111, e112, e113, e114, e115, e116, e117, e118, e119, e120, e121, e122, e123, e124, e125, e126, e127, e128, e129, e130, e131, e132, e133, e134, e135, e136, e137, e138, e139, e140, e141, e142, e143, e144, e145, e146, e147, e148, e149, e150, e151, e152, e153, e154, e155, e156, e157, e158, e159, e160, e161, e162, e163, e164, e165, e166, e167, e168, e169, e170, e171, e172, e173, e174, e175, e176, e177, e178, e179, e180, e181, e182, e183, e184, e185, e186, e187, e188, e189, e190, e191, e192, e193, e194, e195, e196, e197, e198, e199, e200, e201, e202, e203, e204, e205, e206, e207, e208, e209, e210, e211, e212, e213, e214, e215, e216, e217, e218, e219, e220, e221, e222, e223, e224, e225, e226, e227, e228, e229, e230, e231, e232, e233, e234, e235, e236, e237, e238, e239, e240, e241, e242, e243, e244, e245, e246, e247, e248, e249, e250, e251, e252, e253, e254 }
public enum T160 { case e0, e1, e2; case p2(T106?); case p1(Int16?); case p0(Int8??) }
public struct T161 {  }
public enum G162<A: AnyObject> { case p2(Bool); case p1(G97<(any Bound & Plain)>); case p0(Int32) }
public enum T162 {  }
public struct T163 { let t163_0: T111; let t163_1: T144; let t163_2: Int64; var t163_3: (any Native & Plain)? }
public enum T164 { case p1(T159); case e0, e1; case p0((any Native & Plain)) }
public class T165: G154<Float> { unowned var t165_0: (any Plain & AnyObject); let t165_1: Int.Type; var t165_2: (G138<Native>, T159, (any Native & Plain)); override init?(failing: ()) { return nil } }
public enum T166 { indirect case p0(Int32?); indirect case p1(Double); case p2(Bool); case e0, e1 }
public enum T167 { case e0; case p0(T104?) }
public struct T168 { var t168_0: Int64; let t168_1: (any Foreign & Other); unowned var t168_2: (any Derived); let t168_3: Int }
public struct G169<A, B> { let g169_0: B; var g169_1: G137<A>; var g169_2: B? }
public class T169: T127 { override init?(failing: ()) { return nil } }
public enum T170 { case p0(Bridged??); case e0, e1, e2 }
public enum T171 { case p0((any Bound)?); case p2(Bool); case p1(T156) }
public class T172: T129 { let t172_0: T113; let t172_1: Any; override init?(failing: ()) { return nil } }
public enum T173 {  }
public struct T174 { let t174_0: (any Bound); var t174_1: NSObject }
public enum T175 { case p4(Bool); case p0(String); indirect case p3(T148?); case p2((any Derived)); case p1(Range<Bool?>); case e0, e1, e2, e3, e4, e5, e6 }
public enum T176 { case e0, e1; case p0(Int) }
public struct T177 { let t177_0: T140; var t177_1: (any Plain & Sendable) }
public enum T178 { case e0, e1, e2, e3, e4, e5, e6; case p0(Int8) }
public struct G179<A> { var g179_0: A? }
public enum T179 { case p0((Int64, Bool, Bool?)); case p1(T175); case p2(Float) }
public enum T180 { case e0, e1, e2, e3, e4, e5, e6 }
public struct T181 { let t181_0: T178; unowned(unsafe) var t181_1: (any Bound); let t181_2: Int32 }
public class T182 { let t182_0: G150<Result<(any Native & Plain), Bool>>; var t182_1: (any Plain & Sendable)??; var t182_2: T156?; init?(failing: ()) { return nil } }
public struct T183 { var t183_0: (any Foreign); var t183_1: Int32; let t183_2: Native; let t183_3: UnsafeRawPointer }
public struct T184 {  }
public struct T185 {  }
public class T186: T127 { override init?(failing: ()) { return nil } }
public struct G187<A, B> {  }
public enum T187 { case p0(T181?); case p1((any Native & Plain)) }
public struct T188 {  }
public class T189: T23 { let t189_0: Bool; var t189_1: AnyObject??; override init?(failing: ()) { return nil } }
public struct T190 { let t190_0: T123?; var t190_1: Int }
public struct T191 { var t191_0: T139; let t191_1: T123? }
public enum T192 { case p1(Bool?); case e0, e1; case p0((any Plain & Sendable)) }
public struct T193 { let t193_0: T180; var t193_1: G135<[Int]?>; var t193_2: [Int] }
public enum T194 { case p1(Range<Int16?>); case p0((any Foreign & Other)); case e0, e1, e2, e3, e4, e5, e6 }
public struct T195 { let t195_0: Int64 }
public enum T196 { case p0(Int); case e0; case p1((any Derived)) }
public class T197 { init?(failing: ()) { return nil } }
public class T198: T130 { var t198_0: (Any?, Double?); var t198_1: Any.Type; unowned var t198_2: (any Native & Plain)?; override init?(failing: ()) { return nil } }
public enum T199 { case p2((T152, T149)); case p1(T178); case p0(T177); case e0 }
public enum T200 { case e0, e1; case p1(Bridged); case p0((any Native & Plain)) }
public enum T201 { indirect case p2(Range<Bool>); case e0, e1; case p0(T158); indirect case p1(T155?) }
public enum T202 { case p0((Bool, (Int32, Any.Type))); case p3(G169<(Int, Never?), T156>); case p2(Bool); case p4((any Plain & AnyObject)??); case p1(T161); case e0, e1, e2 }
public enum T203 { case p2(T180); case p0(T153); indirect case p1(T144) }
public enum T204 { case p4((NSObject?, T180, Bool)); case p1((any Foreign & Other)?); case p2(Int8); case p3(Int8); case p0(Int) }
public struct T205 {  }
public enum T206 { case p0((Int32, T153, (String, Int32, Int32))); case p2(Int16); case p1(Int16); case p4(Native); case p3(Result<Bool, Int32?>) }
public enum T207 { case p1(Int64); case p0(AnyObject) }
public enum T208 { case p0(AnyObject); case e0, e1, e2; case p1(Float) }
public enum T209 { case p0(T158); case p1(Int8); case e0, e1 }
public struct T210 { unowned(unsafe) var t210_0: NSObject?; var t210_1: (any Foreign.Type); let t210_2: (Any?, (any Foreign), Double?) }
public struct T211 { let t211_0: Int32 }
public struct T212 {  }
public struct T213 { weak var t213_0: (any Native & Plain)? }
public struct T214 {  }
public struct T215 { var t215_0: Any.Type?; unowned var t215_1: Native?; let t215_2: T187; let t215_3: T203? }
public class T216 { var t216_0: Float?; let t216_1: T183; init?(failing: ()) { return nil } }
public enum T217 { case p0(((any Native & Plain), T148, T148)); case p1(T177); case e0, e1, e2, e3, e4, e5, e6 }
public enum T218 { case p1(T152); case p0(Int16??); case e0, e1, e2 }
public enum T219 { case e0, e1, e2; case p0((any Plain & AnyObject)); case p2(String); case p1(AnyObject) }
public struct T220 { let t220_0: T171?; var t220_1: Int; let t220_2: Bool? }
public struct T221 { weak var t221_0: (any Foreign)?; let t221_1: UnsafeRawPointer }
public enum T222 { case p1(Native); case p2(Float); case p0(Int?) }
public enum T223 { case p1(NSObject??); case p0(T210) }
public struct T224 { var t224_0: UnsafeRawPointer?; let t224_1: T204; var t224_2: T223; var t224_3: G162<Native> }
public enum T225 { case p0(AnyObject); case e0, e1 }
public struct T226 {  }
public enum T227 { case p1((any Bound)); case p0((any Plain & AnyObject)) }
public struct T228 { let t228_0: (any Native & Plain); var t228_1: T208; let t228_2: Int; var t228_3: Bool }
public enum T229 { case p0(Int8??); case p1(String) }
public enum G230<A> { case p2(T164); case p0(A); case p1(Bridged); indirect case p4(A); case p3(T180); case e0, e1, e2, e3, e4, e5, e6 }
public enum T230 { indirect case p2(Bool); case p1((any Error)); case p0(T181) }
public struct G231<A> { var g231_0: A; let g231_1: A; let g231_2: A }
public struct T231 { var t231_0: T214; var t231_1: T170 }
public struct T232 { var t232_0: T191?; let t232_1: ((any Bound), Bool?, Int) }
public enum T233 { case p1((any Plain & AnyObject)); case p0(()) }
public enum T234 { case e0 }
public enum G235<A> { case p0(Float?) }
public enum T235 { case p1((Result<Int, Never>, (any Sendable)?)); case p0(Range<T210>) }
public struct T236 {  }
public struct T237 { var t237_0: Int16?; unowned(unsafe) var t237_1: Native; let t237_2: T178; let t237_3: (any Foreign & Other) }
public enum G238<A, B> { case p1(Result<B, Range<(@convention(block) () -> Void)>>); case p0(A) }
public struct T238 { weak var t238_0: (any Plain & AnyObject)?; unowned var t238_1: NSObject; let t238_2: T190 }
public enum T239 { case p2((T229, (any Plain & Other), T170)); case p0((Bool, Int32, (any Native & Plain))?); case p1(Result<T204, T224>); case p4((Float, Int)?); case p3((any Sendable)) }
public enum T240 { indirect case p0(T230); case e0, e1, e2, e3, e4, e5, e6 }
public struct T241 {  }
public enum T242 { case p0(NSObject); case e0, e1, e2, e3, e4, e5, e6; case p1((any Plain & AnyObject)) }
public enum T243 { case e0; case p0((any Plain & AnyObject)) }
public enum T244 { case p1(Int); case p0(NSObject) }
public class G245<A: AnyObject>: T98 { let g245_0: A; var g245_1: Int; var g245_2: (Float, Bool)?; override init?(failing: ()) { return nil } }
public enum T245 { case e0 }
public struct T246 { let t246_0: (any Foreign & Other); var t246_1: T204 }
public struct T247 {  }
public enum G248<A> { case e0, e1, e2, e3, e4, e5, e6; case p1(A); case p0(Bool) }
public struct T248 {  }
public class T249: NSObject { init?(failing: ()) { return nil } }
