final class Post {
    var isPinned = false
    var title = ""
    var isRead = false
    var likes = 0
    var isDraft = false
    weak var parent: Post?
}

struct Reaction {
    var isMine: Bool
    var count: Int
    var isNew: Bool
}

enum Attachment {
    case none
    case link(String)
    case photo(width: Int, height: Int)
}
