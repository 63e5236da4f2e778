/* The requests, replies and forks of the C and C++ drivers. It is linked with the user's globals,
 * so it avoids library names that solutions like to take, such as read, write, index and time. */
#define _POSIX_C_SOURCE 200809L
#define _DARWIN_C_SOURCE
#define __USE_MINGW_ANSI_STDIO 1
#include "tw_wire.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#endif

/* GCC refuses a priority on macOS, so there the user's constructors come first. */
#ifdef __APPLE__
#define EARLY __attribute__((constructor))
#else
#define EARLY __attribute__((constructor(101)))
#endif

static char *cursor;
static FILE *replies;
static unsigned long long sessions;
static long long started;

char tw_next_tag(void) { return *cursor; }

char *tw_position(void) { return cursor; }

void tw_return_to(char *earlier) { cursor = earlier; }

/* A negative number wraps round, and the cast to its type wraps it back. */
unsigned long long tw_take_integer(void) {
    unsigned long long value = strtoull(cursor + 2, &cursor, 10);
    cursor++;
    return value;
}

double tw_take_float(void) {
    double value = strtod(cursor + 2, &cursor);
    cursor++;
    return value;
}

char *tw_take_string(unsigned long *length) {
    *length = (unsigned long)tw_take_integer();
    char *bytes = cursor;
    cursor += *length;
    *cursor++ = '\0';
    return bytes;
}

void tw_put_text(const char *text) { fputs(text, replies); }

void tw_put_named(const char *before, unsigned long number, const char *after) {
    fprintf(replies, "%s%lu%s", before, number, after);
}

void tw_put_signed(char tag, long long value) { fprintf(replies, "%c %lld\n", tag, value); }

void tw_put_unsigned(unsigned long long value) { fprintf(replies, "i %llu\n", value); }

void tw_put_float(double value) { fprintf(replies, "f %.17g\n", value); }

void tw_put_string(char tag, const char *bytes, unsigned long length) {
    tw_put_signed(tag, (long long)length);
    fwrite(bytes, 1, length, replies);
    fputc('\n', replies);
}

static long long nanoseconds(void) {
#ifdef _WIN32
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return ticks.QuadPart / rate.QuadPart * 1000000000LL +
           ticks.QuadPart % rate.QuadPart * 1000000000LL / rate.QuadPart;
#else
    struct timespec now;
#ifdef __APPLE__
    /* Its usual clock counts whole microseconds. */
    clock_gettime(CLOCK_MONOTONIC_RAW, &now);
#else
    clock_gettime(CLOCK_MONOTONIC, &now);
#endif
    return now.tv_sec * 1000000000LL + now.tv_nsec;
#endif
}

void tw_start_clock(void) { started = nanoseconds(); }

void tw_stop_clock(void) { tw_put_signed('t', nanoseconds() - started); }

/* Runs before the user's constructors, so that asking for the signature runs none of them. */
EARLY static void receive(void) {
    FILE *requests = fopen(getenv("TW_REQUEST"), "rb");
    replies = fopen(getenv("TW_REPLY"), "ab");
    size_t size = 0;
    for (size_t room = 1 << 12;; room *= 2) {
        cursor = realloc(cursor, room + 1);
        if (!cursor || !requests || !replies) abort();
        size += fread(cursor + size, 1, room - size, requests);
        if (size < room) break;
    }
    cursor[size] = '\0';
    sessions = tw_take_integer();
    if (sessions == 0) {
        tw_describe();
        fflush(replies);
        _exit(0);
    }
    /* Debug prints should survive a crash. Windows takes this for a full buffer. */
    if (sessions == 1) setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
}

static void answer(char *session) {
    cursor = session;
    for (unsigned long long left = tw_take_integer(); left > 0; left--) {
        unsigned long index = (unsigned long)tw_take_integer();
        char sends_back = (char)tw_take_integer();
        tw_take_integer();
        tw_call(index, sends_back);
    }
    fflush(replies);
}

/* Whether a copy of this process gave the reply. Windows has no fork, so it gets one session a run. */
static int answer_in_child(char *session) {
#ifdef _WIN32
    (void)session;
    return 0;
#else
    enum { REPLIED = 99 };
    int status = 0;
    pid_t child = fork();
    if (child == 0) {
        answer(session);
        _exit(REPLIED);
    }
    if (child < 0 || waitpid(child, &status, 0) < 0) return 0;
    return WIFEXITED(status) && WEXITSTATUS(status) == REPLIED;
#endif
}

int main(void) {
    for (unsigned long long made = 0; made < sessions; made++) {
        unsigned long length;
        char *session = tw_take_string(&length);
        if (sessions == 1) {
            answer(session);
        } else if (!answer_in_child(session)) {
            return 1;
        }
    }
    return 0;
}

/* It shares this object file, which is the one that a language's commands name. */
#include "tw_nodes.c"
