import App
import Glibc

exit(Likeness.run())
