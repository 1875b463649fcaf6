import Basics
import Model

extension Context {
  /// Notes the user's answers, so that the next question can suggest them.
  mutating func remember(_ effect: Effect) {
    switch effect {
    case .export(let export): remember(folder: export.target.parent)
    case .exportPhotos(let export):
      remember(folder: export.target.parent)
      lastExport = (export.form, export.wantsLocation == false)
    case .copyFiles(let order): remember(folder: order.folder)
    case .correct(.album(.add(_, let name))), .correct(.album(.make(let name))): lastAlbum = name
    case .correct(.album(.rename)), .correct(.album(.delete)), .correct(.forget): lastAlbum = nil
    default: break
    }
  }

  /// Remembers only an absolute path, since the next start may be in another working directory.
  private mutating func remember(folder: BytePath) {
    if folder.isAbsolute { lastFolder = folder }
  }
}
