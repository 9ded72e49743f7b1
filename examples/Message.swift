import Foundation

struct Message {
  var isRead = false
  let id: Int
  var replyTo: Int?
  var text: String
  var delivery = Delivery.sending
}

enum Delivery {
  case sending, sent
  case failed(code: Int32)
}

final class Conversation {
  var messages: [Message] = []
  lazy var title = "Untitled"
  weak var parent: Conversation?
  var unread: Int { messages.filter { !$0.isRead }.count }
}
