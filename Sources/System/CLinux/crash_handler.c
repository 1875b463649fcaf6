#define _GNU_SOURCE
#include "CLinux.h"

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

static volatile sig_atomic_t guarded_terminal = -1;
static struct termios saved_modes;
static char saved_farewell[256];
static char saved_note[1024];
static char doomed_path[PATH_MAX];
static volatile sig_atomic_t has_doomed_path;
static struct sigaction earlier[NSIG];

static __thread int blame_journal = -1;
static __thread long blame_offset;
static __thread void *signal_stack;

static void say(int descriptor, const char *text) {
  if (write(descriptor, text, strlen(text)) < 0) return;
}

static void handle_fatal_signal(int number, siginfo_t *info, void *context) {
  (void)context;
  // A signal from another process says nothing about the file in hand.
  bool is_ours = info->si_code > 0 || info->si_pid == getpid();
  bool crashed = number != SIGINT && number != SIGTERM && number != SIGHUP && number != SIGQUIT;
  if (crashed && is_ours && blame_journal >= 0 && pwrite(blame_journal, "!", 1, blame_offset) < 0) blame_journal = -1;
  if (!crashed && has_doomed_path) unlink(doomed_path);
  int terminal = guarded_terminal;
  guarded_terminal = -1;
  if (terminal >= 0) {
    say(terminal, saved_farewell);
    tcsetattr(terminal, TCSAFLUSH, &saved_modes);
    if (crashed) say(terminal, saved_note);
  }
  // The earlier handler is the Swift runtime's, which prints the backtrace.
  sigaction(number, &earlier[number], NULL);
  raise(number);
}

// Without a stack of its own, the handler cannot run after a stack overflow.
static void give_thread_a_signal_stack(void) {
  enum { size = 64 * 1024 };
  stack_t current;
  if (signal_stack || (sigaltstack(NULL, &current) == 0 && !(current.ss_flags & SS_DISABLE))) return;
  signal_stack = malloc(size);
  if (signal_stack) sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = size}, NULL);
}

void likeness_install_crash_handler(void) {
  static const int fatal[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
  give_thread_a_signal_stack();
  for (size_t index = 0; index < sizeof fatal / sizeof *fatal; index++) {
    struct sigaction current;
    sigaction(fatal[index], NULL, &current);
    // An ignored signal stays ignored, as under nohup.
    if (current.sa_handler == SIG_IGN || current.sa_sigaction == handle_fatal_signal) continue;
    earlier[fatal[index]] = current;
    sigaction(fatal[index], &(struct sigaction){.sa_sigaction = handle_fatal_signal, .sa_flags = SA_ONSTACK | SA_SIGINFO}, NULL);
  }
}

void likeness_set_farewell(const char *farewell) { snprintf(saved_farewell, sizeof saved_farewell, "%s", farewell); }

void likeness_guard_terminal(int terminal, const char *note) {
  snprintf(saved_note, sizeof saved_note, "%s", note);
  if (tcgetattr(terminal, &saved_modes) == 0) guarded_terminal = terminal;
}

void likeness_release_terminal(void) { guarded_terminal = -1; }

bool likeness_is_blaming(void) { return blame_journal >= 0; }

void likeness_blame_on_crash(int journal, long offset) {
  if (journal >= 0) give_thread_a_signal_stack();
  blame_offset = offset;
  blame_journal = journal;
}

void likeness_remove_on_stop(const char *path) {
  has_doomed_path = false;
  if (path) has_doomed_path = snprintf(doomed_path, sizeof doomed_path, "%s", path) < (int)sizeof doomed_path;
}
