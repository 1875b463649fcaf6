// Linux calls that Swift's Glibc module lacks, and code that must be safe inside a signal handler.
#include <stdbool.h>
#include <stddef.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/types.h>

/// Lowers the calling thread's share of processor and disk.
void likeness_lower_thread_priority(void);

/// How many processors the process may be scheduled on.
int likeness_allowed_processors(void);

void likeness_tune_allocator(void);
/// Sets whether malloc keeps freed memory for reuse. It does nothing unless the allocator was tuned.
void likeness_keep_freed_memory(bool keeps);
void likeness_trim_memory(void);

/// From now on C++'s `cerr` prints nothing, and C's `stderr` nothing from a thread that is set quiet.
void likeness_filter_library_messages(void);
void likeness_set_quiet(bool value);

/// Opens a new file in a directory without giving it a name. Not every file system can.
int likeness_open_nameless(const char *directory, mode_t permissions);

/// Renames, or fails with EEXIST where the target exists.
int likeness_rename_without_replacing(const char *from, const char *to);

/// From now on the signal only sets a flag, which `likeness_take_signal` clears, and wakes an eventfd.
void likeness_note_signal(int number, int event_descriptor);
bool likeness_take_signal(int number);

/// Installs the handler for crashes and for signals that end the process.
void likeness_install_crash_handler(void);

/// Saves the terminal's modes. A fatal signal restores them and writes the farewell. A crash also writes `note`.
void likeness_guard_terminal(int terminal, const char *note);
void likeness_set_farewell(const char *farewell);
void likeness_release_terminal(void);

/// A crash of the calling thread writes '!' at `offset` of `journal`. A negative descriptor turns that off.
void likeness_blame_on_crash(int journal, long offset);
bool likeness_is_blaming(void);

/// A signal that asks the process to end removes this file first. NULL turns that off.
void likeness_remove_on_stop(const char *path);

/// Starts a program that the kernel kills when the calling thread ends, however that happens. Its output goes to
/// `output`, and it gets no signal from our terminal. Returns its ID, or -1. If it cannot be run, it exits with 127.
pid_t likeness_spawn_bound(char *const arguments[], int output);
int likeness_make_pipe(int ends[2]);

/// Whether the path is on a network file system, whose changes by other machines inotify does not see.
bool likeness_is_remote(const char *path);

/// Matches a shell pattern, whatever the letter case.
bool likeness_matches(const char *pattern, const char *name);
