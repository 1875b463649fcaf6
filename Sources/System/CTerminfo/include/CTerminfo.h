// Terminal descriptions. This is C because term.h defines hundreds of lower-case macros.

/// Where RGB colours start among the colour numbers of `likeness_describe_terminal`; those below are indexed.
static const int likeness_first_rgb_colour = 256;

/// A value for $TERMINFO that describes the terminal `name` as terminfo does, with two changes. It cannot scroll,
/// which would move pictures that curses knows nothing of; and if it has colours, it takes RGB ones too.
/// NULL for an unknown terminal. The caller frees it.
char *likeness_describe_terminal(const char *name);

/// The string of a capability such as "rmcup", or "".
const char *likeness_capability(const char *name);
