import Screen

extension Input {
  var keyName: String? { if case .key(let key) = self { key.name } else { nil } }

  /// The text that this input would put into an empty text field.
  var typedText: String {
    var field = TextField()
    field.handle(self)
    return field.text
  }
}
