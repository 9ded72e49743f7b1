import Foundation

struct Post {
    var isPinned = false
    let id: Int
    var replyTo: Int?
    var title: String?
}

enum Attachment {
    case text(String)
    case link(URL, title: String)
    indirect case quote(Post)
    case none
}

struct Box<T> {
    var isSet: Bool
    var value: T
}

class Store<T> { var latest: T? }

final class Timeline: Store<Int> {
    weak var delegate: AnyObject?
    lazy var title: String = "Home"
}
