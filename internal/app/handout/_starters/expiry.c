// A small Redis. Your job: make its keys expire.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

typedef struct Entry {
    char *key;
    char *value;
    struct Entry *next;
} Entry;

Entry *entries = NULL; // a list, sorted by key
int count = 0;
long long now = 0; // milliseconds

char *copy(const char *text) {
    return strcpy(malloc(strlen(text) + 1), text);
}

// Returns the link that leads to the key, or to where it belongs.
Entry **place_of(const char *key) {
    Entry **link = &entries;
    while (*link && strcmp((*link)->key, key) < 0) link = &(*link)->next;
    return link;
}

// Returns NULL if the key is not stored.
Entry *find(const char *key) {
    Entry *entry = *place_of(key);
    return entry && strcmp(entry->key, key) == 0 ? entry : NULL;
}

// In a new entry, any field that you add starts at 0.
Entry *store(const char *key, const char *value) {
    Entry *entry = find(key);
    if (!entry) {
        Entry **link = place_of(key);
        entry = calloc(1, sizeof *entry);
        entry->key = copy(key);
        entry->next = *link;
        *link = entry;
        count++;
    }
    free(entry->value);
    entry->value = copy(value);
    return entry;
}

// Removes an entry and frees it: in a loop, read its next first.
void discard(Entry *entry) {
    *place_of(entry->key) = entry->next;
    free(entry->key);
    free(entry->value);
    free(entry);
    count--;
}

void bulk(const char *text) {
    printf("$%d\r\n%s\r\n", (int)strlen(text), text);
}

// After the last argument, args holds NULL.
void handle(const char *command, char **args) {
    if (strcmp(command, "WAIT") == 0) { // WAIT milliseconds
        now += atoll(args[0]);
        printf("+OK\r\n");
    } else if (strcmp(command, "SET") == 0 && args[2] && (!args[3] || args[4])) {
        printf("-ERR unknown option\r\n");
    } else if (strcmp(command, "SET") == 0) { // SET key value [EX seconds | PX milliseconds]
        // TODO: with EX or PX, store a deadline for GET to read. Else clear it.
        store(args[0], args[1]);
        printf("+OK\r\n");
    } else if (strcmp(command, "GET") == 0) { // GET key
        // TODO: a dead key reads as missing.
        Entry *entry = find(args[0]);
        if (entry) bulk(entry->value);
        else printf("$-1\r\n");
    } else {
        // Optional: EXPIRE, TTL, PTTL and PERSIST are checked once you add them.
        printf("-ERR unknown command '%s'\r\n", command);
    }
}

int main(void) {
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY); // so that Windows leaves the line ends alone
#endif
    static char line[1 << 20];
    while (fgets(line, sizeof line, stdin)) {
        char *words[64] = {strtok(line, " \t\r\n")};
        for (int i = 1; i < 63 && words[i - 1]; i++) words[i] = strtok(NULL, " \t\r\n");
        if (words[0]) handle(words[0], words + 1);
        fflush(stdout);
    }
    return 0;
}
