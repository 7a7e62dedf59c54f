/* Linked into a C or C++ program that is traced. When it crashes or its time is up, this saves its coverage,
   which is otherwise saved only at exit, and the addresses on its stack. A server's is also saved whenever
   Mayfly asks: see server.go. It compiles as either language. */
#ifndef _WIN32
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>
#if __has_include(<execinfo.h>)
#include <execinfo.h>
#else
#define backtrace(frames, size) 0
#endif

#ifdef __cplusplus
extern "C" {
#endif
void __gcov_dump(void);
void __gcov_reset(void);
#ifdef __cplusplus
}
#endif

static const char *stack_path;
static void *frames[64];
static char spare_stack[1 << 18]; /* for when the program's own has overflowed */

static void last_words(int number) {
  if (number == SIGALRM) {
    __gcov_dump();
    for (;;) pause(); /* until Mayfly ends it, as it ends any program that hangs */
  }
  int count = backtrace(frames, 64);
  write(open(stack_path, O_WRONLY | O_CREAT, 0600), frames, count * sizeof *frames);
  __gcov_dump();
  raise(number);
}

static void *answer(void *saved_path) {
  int saved = open((const char *)saved_path, O_WRONLY | O_CREAT, 0600);
  char request;
  while (read(0, &request, 1) == 1) {
    __gcov_dump(); /* adds to the counts in the file */
    __gcov_reset();
    write(saved, &request, 1);
  }
  return NULL;
}

__attribute__((constructor(101))) static void watch(void) {
  static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGALRM};
  static stack_t stack;
  static struct sigaction action;
  static struct itimerval timer;
  long milliseconds = atol(getenv("MAYFLY_MILLISECONDS"));
  stack_path = getenv("MAYFLY_STACK");
  (void)backtrace(frames, 1); /* its first call loads a library, which a handler must not do */

  stack.ss_sp = spare_stack;
  stack.ss_size = sizeof spare_stack;
  sigaltstack(&stack, NULL);
  action.sa_handler = last_words;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (unsigned i = 0; i < sizeof numbers / sizeof *numbers; i++) sigaction(numbers[i], &action, NULL);
  timer.it_value.tv_sec = milliseconds / 1000;
  timer.it_value.tv_usec = milliseconds % 1000 * 1000;
  setitimer(ITIMER_REAL, &timer, NULL);

  pthread_t answering;
  if (getenv("MAYFLY_SAVED")) pthread_create(&answering, NULL, answer, getenv("MAYFLY_SAVED"));
}
#endif
