import App
import Glibc

let status = Likeness.run()
fflush(nil)
// The stores are closed by now, but other threads may still be decoding a picture or ending. `exit` would run the exit
// handlers of the C libraries, which free what those threads use.
quick_exit(status)
